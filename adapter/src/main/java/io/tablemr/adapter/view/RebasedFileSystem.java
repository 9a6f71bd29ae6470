package io.tablemr.adapter.view;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A cluster's paths, kept in a local folder. */
final class RebasedFileSystem extends ForwardingFileSystem {
  private final FileSystem local;
  private final java.nio.file.Path root;

  RebasedFileSystem(URI name, FileSystem local, java.nio.file.Path root) {
    super(name);
    this.local = local;
    this.root = root;
  }

  @Override
  Place place(Path path) throws IOException {
    java.nio.file.Path file = root.resolve("./" + path.toUri().getPath()).normalize();
    if (!file.startsWith(root)) {
      throw new IOException("Invalid path name: " + path);
    }
    return new Place(local, new Path("file", null, file.toString()));
  }

  /** HDFS never renames over a file, where the local file system does. */
  @Override
  public boolean rename(Path source, Path target) throws IOException {
    Path to = makeQualified(target);
    if (exists(to) && getFileStatus(to).isDirectory()) {
      to = child(to, source.getName());
    }
    return exists(source) && !exists(to) && super.rename(source, to);
  }
}
