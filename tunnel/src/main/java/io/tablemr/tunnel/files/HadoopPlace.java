package io.tablemr.tunnel.files;

import io.tablemr.base.Progress;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** A path on a Hadoop file system. */
record HadoopPlace(FileSystem fs, Path path) implements Place {
  static Place of(String typed, Configuration conf) {
    try {
      Path path = new Path(typed);
      return new HadoopPlace(path.getFileSystem(conf), path);
    } catch (IOException | RuntimeException e) {
      throw Failures.of("Cannot reach " + typed, e);
    }
  }

  /** Local files, without the checksum files that may lie stale beside them. */
  static FileSystem rawLocal(Configuration conf) throws IOException {
    FileSystem local = new RawLocalFileSystem();
    local.initialize(local.getUri(), conf);
    return local;
  }

  @Override
  public String name() {
    return path.getName();
  }

  @Override
  public Place child(String name) {
    return new HadoopPlace(fs, new Path(path, new Path(null, null, name)));
  }

  @Override
  public Place sibling(String name) {
    return new HadoopPlace(fs, path.getParent()).child(name);
  }

  @Override
  public boolean exists() throws IOException {
    return fs.exists(path);
  }

  @Override
  public boolean isFolder() throws IOException {
    try {
      return fs.getFileStatus(path).isDirectory();
    } catch (FileNotFoundException missing) {
      return false;
    }
  }

  @Override
  public boolean isStream() {
    return false;
  }

  @Override
  public long size() throws IOException {
    return fs.getFileStatus(path).getLen();
  }

  @Override
  public List<Place> children() throws IOException {
    return places(fs.listStatus(path));
  }

  @Override
  public List<Place> matches() throws IOException {
    FileStatus[] found = fs.globStatus(path);
    return found == null ? List.of() : places(found);
  }

  @Override
  public Place followLinks() {
    return this;
  }

  @Override
  public InputStream open() throws IOException {
    return fs.open(path);
  }

  @Override
  public OutputStream create() throws IOException {
    return fs.create(path);
  }

  /** A Hadoop rename does not replace, so the old file steps aside until the new one stands. */
  @Override
  public void moveTo(Place target) throws IOException {
    Path to = ((HadoopPlace) target).path;
    if (!target.exists()) {
      rename(path, to);
      return;
    }
    Path aside = path.suffix(".old");
    rename(to, aside);
    try {
      rename(path, to);
    } catch (IOException e) {
      rename(aside, to);
      throw e;
    }
    new HadoopPlace(fs, aside).delete();
  }

  @Override
  public void makeFolder() throws IOException {
    if (!fs.mkdirs(path)) {
      throw new IOException("the folder " + path + " could not be made");
    }
  }

  @Override
  public void delete() {
    try {
      fs.delete(path, true);
    } catch (IOException e) {
      Progress.say(Failures.of("Could not remove " + path, e).getMessage());
    }
  }

  @Override
  public FileSystem fileSystem(Configuration conf) {
    return fs;
  }

  @Override
  public URI uri() {
    return path.toUri();
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private void rename(Path from, Path to) throws IOException {
    if (!fs.rename(from, to)) {
      throw new IOException(from + " could not be renamed to " + to);
    }
  }

  private List<Place> places(FileStatus[] found) {
    return Arrays.stream(found).<Place>map(entry -> new HadoopPlace(fs, entry.getPath())).toList();
  }
}
