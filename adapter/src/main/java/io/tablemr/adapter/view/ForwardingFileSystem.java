package io.tablemr.adapter.view;

import io.tablemr.adapter.folder.Folders;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.EnumSet;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** A file system whose paths each stand for a path on some other, and are reported as asked. */
abstract class ForwardingFileSystem extends FileSystem {
  private final URI uri;
  private Path workingDirectory;

  /** Where a path really is. */
  record Place(FileSystem fs, Path path) {}

  ForwardingFileSystem(URI name) {
    uri = new Path(name.getScheme(), name.getAuthority(), "/").toUri();
    workingDirectory = Folders.home(uri);
  }

  /** Where to read a qualified path. */
  abstract Place place(Path path) throws IOException;

  /** Where to make a qualified path. */
  Place placeForWriting(Path path) throws IOException {
    return place(path);
  }

  /** Finishes construction, as Hadoop does for the file systems that it makes. */
  final ForwardingFileSystem initialized(Configuration conf) throws IOException {
    setConf(conf);
    initialize(uri, conf);
    return this;
  }

  @Override
  public URI getUri() {
    return uri.getAuthority() == null
        ? URI.create(uri.getScheme() + ":///")
        : URI.create(uri.getScheme() + "://" + uri.getRawAuthority());
  }

  @Override
  public String getScheme() {
    return uri.getScheme();
  }

  /** Ports are not compared: only the real file system knows its default, and it may never open. */
  @Override
  protected void checkPath(Path path) {
    String scheme = path.toUri().getScheme();
    if (scheme != null && !scheme.equalsIgnoreCase(uri.getScheme())) {
      throw new IllegalArgumentException("Wrong FS: " + path + ", expected: " + getUri());
    }
  }

  @Override
  public Path getWorkingDirectory() {
    return workingDirectory;
  }

  @Override
  public void setWorkingDirectory(Path folder) {
    workingDirectory = makeQualified(folder);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    Place place = place(makeQualified(path));
    return place.fs.open(place.path, bufferSize);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    Place place = placeForWriting(makeQualified(path));
    return place.fs.create(
        place.path, permission, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path path,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    getFileStatus(makeQualified(path).getParent());
    return create(
        path,
        permission,
        flags.contains(CreateFlag.OVERWRITE),
        bufferSize,
        replication,
        blockSize,
        progress);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress)
      throws IOException {
    Place place = placeForWriting(makeQualified(path));
    return place.fs.append(place.path, bufferSize, progress);
  }

  @Override
  public boolean rename(Path source, Path target) throws IOException {
    Place from = place(makeQualified(source));
    return from.fs.rename(from.path, placeForWriting(makeQualified(target)).path);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    Place place = place(makeQualified(path));
    return place.fs.delete(place.path, recursive);
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    Place place = placeForWriting(makeQualified(path));
    return place.fs.mkdirs(place.path, permission);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    Path qualified = makeQualified(path);
    Place place = place(qualified);
    if (place.path.equals(qualified)) {
      return place.fs.getFileStatus(qualified);
    }
    return statusAt(place, qualified).orElseThrow(() -> notFound(qualified));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    Path qualified = makeQualified(path);
    return listAt(place(qualified), qualified);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    Place place = placeForWriting(makeQualified(path));
    if (place.path.equals(makeQualified(path)) || place.fs.exists(place.path)) {
      place.fs.setPermission(place.path, permission);
    }
  }

  @Override
  public void setTimes(Path path, long modified, long accessed) throws IOException {
    Place place = placeForWriting(makeQualified(path));
    if (place.path.equals(makeQualified(path)) || place.fs.exists(place.path)) {
      place.fs.setTimes(place.path, modified, accessed);
    }
  }

  static FileNotFoundException notFound(Path path) {
    return new FileNotFoundException("File " + path + " does not exist");
  }

  static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, "./" + name));
  }

  /** The status of a place, if something is there, under the path that was asked for. */
  static Optional<FileStatus> statusAt(Place place, Path shownAs) throws IOException {
    try {
      return Optional.of(shown(place.fs.getFileStatus(place.path), shownAs));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  static FileStatus[] listAt(Place place, Path shownAs) throws IOException {
    FileStatus[] listing = place.fs.listStatus(place.path);
    if (!place.path.equals(shownAs)) {
      for (int i = 0; i < listing.length; i++) {
        Path found = listing[i].getPath();
        boolean itself = found.toUri().getPath().equals(place.path.toUri().getPath());
        listing[i] = shown(listing[i], itself ? shownAs : child(shownAs, found.getName()));
      }
    }
    return listing;
  }

  private static FileStatus shown(FileStatus status, Path shownAs) {
    return status.getPath().equals(shownAs)
        ? status
        : new FileStatus(
            status.getLen(),
            status.isDirectory(),
            status.getReplication(),
            status.getBlockSize(),
            status.getModificationTime(),
            status.getAccessTime(),
            status.getPermission(),
            status.getOwner(),
            status.getGroup(),
            shownAs);
  }
}
