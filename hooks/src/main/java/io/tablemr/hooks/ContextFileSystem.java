package io.tablemr.hooks;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.EnumSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.AbstractFileSystem;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * A file system as {@code FileContext} sees it. It writes through the public methods only: a
 * filtering file system hands the protected ones straight to what it wraps.
 */
final class ContextFileSystem extends DelegateToFileSystem {
  private ContextFileSystem(FileSystem fs, Configuration conf)
      throws IOException, URISyntaxException {
    super(fs.getUri(), new Borrowed(fs), conf, fs.getUri().getScheme(), false);
  }

  static AbstractFileSystem over(FileSystem fs, Configuration conf)
      throws IOException, URISyntaxException {
    return new ContextFileSystem(fs, conf);
  }

  /** The file system knows best which authorities are its own. */
  @Override
  public void checkPath(Path path) {
    fsImpl.makeQualified(path);
  }

  @Override
  public Path getInitialWorkingDirectory() {
    return fsImpl.getWorkingDirectory();
  }

  @Override
  public boolean supportsSymlinks() {
    return false;
  }

  @Override
  public FSDataOutputStream createInternal(
      Path file,
      EnumSet<CreateFlag> flags,
      FsPermission permission,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress,
      Options.ChecksumOpt checksum,
      boolean createParent)
      throws IOException {
    boolean exists = fsImpl.exists(file);
    CreateFlag.validate(file, exists, flags);
    requireParent(file, createParent);
    return exists && flags.contains(CreateFlag.APPEND)
        ? fsImpl.append(file, bufferSize, progress)
        : fsImpl.create(file, permission, true, bufferSize, replication, blockSize, progress);
  }

  @Override
  public void mkdir(Path folder, FsPermission permission, boolean createParent) throws IOException {
    requireParent(folder, createParent);
    if (!fsImpl.mkdirs(folder, permission)) {
      throw new IOException("Cannot make the folder " + folder);
    }
  }

  @Override
  public void renameInternal(Path from, Path to) throws IOException {
    if (!fsImpl.rename(from, to)) {
      throw new IOException("Cannot rename " + from + " to " + to);
    }
  }

  private void requireParent(Path path, boolean willBeMade) throws IOException {
    if (!willBeMade && path.getParent() != null && !fsImpl.exists(path.getParent())) {
      throw new FileNotFoundException("Missing parent: " + path);
    }
  }

  /** Keeps a cached file system from being initialised twice. */
  private static final class Borrowed extends FilterFileSystem {
    Borrowed(FileSystem fs) {
      super(fs);
    }

    @Override
    public void initialize(URI uri, Configuration conf) {}
  }
}
