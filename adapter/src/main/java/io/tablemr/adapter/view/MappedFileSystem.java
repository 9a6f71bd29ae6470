package io.tablemr.adapter.view;

import io.tablemr.adapter.folder.Callers;
import io.tablemr.adapter.folder.Folder;
import io.tablemr.adapter.folder.Folders;
import io.tablemr.adapter.folder.SideFiles;
import io.tablemr.adapter.folder.TableFileStatus;
import io.tablemr.adapter.mapping.FileNames;
import io.tablemr.adapter.mapping.Location;
import io.tablemr.adapter.mapping.Routing;
import io.tablemr.adapter.output.Publisher;
import io.tablemr.base.UserError;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.token.DelegationTokenIssuer;
import org.apache.hadoop.util.Progressable;

/**
 * A file system on which mapped paths are folders of part files, and every other path is the real
 * one. It never touches a real file that has a mapped path's name.
 */
final class MappedFileSystem extends ForwardingFileSystem {
  private static final ThreadLocal<Path> GLOB = new ThreadLocal<>();

  private final Folders folders;
  private final SideFiles sideFiles;
  private final Publisher publisher;
  private final TableFolders tables;
  private final RealFiles real;
  private final MappedListing listing;

  MappedFileSystem(
      URI name,
      Folders folders,
      SideFiles sideFiles,
      Publisher publisher,
      TableFolders tables,
      RealFiles real) {
    super(name);
    this.folders = folders;
    this.sideFiles = sideFiles;
    this.publisher = publisher;
    this.tables = tables;
    this.real = real;
    this.listing = new MappedListing(folders, tables, real);
  }

  /** Drivers ask the default file system about any path, so it answers for all mapped ones. */
  @Override
  protected void checkPath(Path path) {
    if (!isForeignTable(path)) {
      super.checkPath(path);
    }
  }

  @Override
  public Path makeQualified(Path path) {
    return isForeignTable(path) ? path : super.makeQualified(path);
  }

  @Override
  Place place(Path path) throws IOException {
    Optional<Location> at = folders.locate(path);
    return at.isPresent() ? tables.side(at.get()) : new Place(real.get(), path);
  }

  /** A table that is missing, or is empty and was written by no job, does not exist. */
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    Path qualified = makeQualified(path);
    return listing.status(qualified).orElseThrow(() -> notFound(qualified));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return listing.list(makeQualified(path), GLOB.get());
  }

  @Override
  public FileStatus[] globStatus(Path pattern) throws IOException {
    return globStatus(pattern, any -> true);
  }

  @Override
  public FileStatus[] globStatus(Path pattern, PathFilter filter) throws IOException {
    if (isForeignTable(pattern)) {
      return pattern.getFileSystem(getConf()).globStatus(pattern, filter);
    }
    Path glob = makeQualified(pattern);
    Optional<Location> itself = folders.globAsMount(glob);
    if (itself.isPresent()) {
      Path root = itself.get().mount().root();
      String literal = root.toUri().getPath().replaceAll("[*?\\[\\]{}]", "\\\\$0");
      glob =
          new Path(
              root.toUri().getScheme(),
              root.toUri().getAuthority(),
              literal + "/" + itself.get().below());
    }
    GLOB.set(glob);
    try {
      return super.globStatus(itself.isPresent() ? glob : pattern, filter);
    } finally {
      GLOB.remove();
    }
  }

  /** A table's file is a copy made from one snapshot. */
  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    Path path = makeQualified(file);
    Optional<Location> at = folders.locate(path);
    return at.isPresent() ? tables.open(at.get(), path, bufferSize) : super.open(path, bufferSize);
  }

  /**
   * A part file, or a copy of any file, waits once it is closed. It reaches the table with the job
   * that wrote it, or else before the next job or when the driver succeeds.
   */
  @Override
  public FSDataOutputStream create(
      Path file,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    Path path = makeQualified(file);
    Location at = folders.locate(path).orElse(null);
    if (at != null && at.name().equals(FileNames.SUCCESS)) {
      return new FSDataOutputStream(OutputStream.nullOutputStream(), null);
    }
    if (at != null) {
      makeRoomFor(at, path, overwrite);
    }
    FSDataOutputStream out =
        super.create(path, permission, overwrite, bufferSize, replication, blockSize, progress);
    if (at == null || !(Folder.meansTable(at) || (takesFiles(at) && Callers.now().areCopying()))) {
      return out;
    }
    return new FSDataOutputStream(out, null) {
      @Override
      public void close() throws IOException {
        super.close();
        sideFiles.await(at);
      }
    };
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress)
      throws IOException {
    if (getFileStatus(path) instanceof TableFileStatus table) {
      throw new UserError(
          "The job appends to %s, which is table %s. Create a new part file there, with \"writeMode\": \"append\"."
              .formatted(path, table.content().table()));
    }
    return super.append(path, bufferSize, progress);
  }

  /** Makes no table: a mapped folder is there only for this driver, until rows are published. */
  @Override
  public boolean mkdirs(Path folder, FsPermission permission) throws IOException {
    Path path = makeQualified(folder);
    Optional<Location> at = folders.locate(path);
    if (at.isPresent() && Routing.of(at.get()).isPresent()) {
      folders.at(at.get()).makeFolder(at.get());
      return true;
    }
    if (at.isEmpty() && real.isUntouchedCluster() && !folders.mountsBelow(path).isEmpty()) {
      return true;
    }
    return super.mkdirs(path, permission);
  }

  /** Hides a table at once and loses no row: that waits for a publish or the driver's success. */
  @Override
  public boolean delete(Path target, boolean recursive) throws IOException {
    Path path = makeQualified(target);
    Optional<Location> at = folders.locate(path);
    List<Location> mounts = folders.mountsBelow(path);
    if (at.isEmpty() && mounts.isEmpty()) {
      return super.delete(path, recursive);
    }
    if (!recursive
        && exists(path)
        && getFileStatus(path).isDirectory()
        && listStatus(path).length > 0) {
      throw new PathIsNotEmptyDirectoryException(path.toString());
    }
    boolean deleted = false;
    for (Location mount : recursive ? mounts : List.<Location>of()) {
      deleted |= deleteMapped(mount, mount.mount().root());
    }
    if (at.isPresent()) {
      deleted |= deleteMapped(at.get(), path);
    } else if (!real.isUntouchedCluster()) {
      deleted |= super.delete(path, recursive);
    }
    return deleted;
  }

  /**
   * A rename onto a mapped path is one transaction, and leaves its source in place if that fails.
   * One away from a mapped path is a copy and a delete.
   */
  @Override
  public boolean rename(Path sourcePath, Path targetPath) throws IOException {
    Path source = makeQualified(sourcePath);
    Path target = makeQualified(targetPath);
    Optional<Location> from = folders.locate(source);
    if (from.isEmpty() && folders.locate(target).isEmpty()) {
      if (folders.mountsBelow(source).isEmpty() && folders.mountsBelow(target).isEmpty()) {
        return super.rename(source, target);
      }
    }
    Optional<FileStatus> status = listing.status(source);
    if (status.isEmpty() || source.equals(target)) {
      return status.isPresent();
    }
    return move(status.get(), from, intoFolder(status.get(), target));
  }

  @Override
  public BlockLocation[] getFileBlockLocations(FileStatus file, long start, long length)
      throws IOException {
    return file == null || isMapped(file.getPath())
        ? super.getFileBlockLocations(file, start, length)
        : real.get().getFileBlockLocations(file, start, length);
  }

  @Override
  public boolean setReplication(Path path, short replication) throws IOException {
    return isMapped(path) || real.get().setReplication(path, replication);
  }

  @Override
  public long getDefaultBlockSize(Path path) {
    return real.isCluster()
        ? getConf().getLongBytes("dfs.blocksize", 128 << 20)
        : super.getDefaultBlockSize(path);
  }

  @Override
  public short getDefaultReplication(Path path) {
    return (short) (real.isCluster() ? getConf().getInt("dfs.replication", 3) : 1);
  }

  /** This has no tokens of its own; a secure cluster's come from the real file system. */
  @Override
  public String getCanonicalServiceName() {
    return null;
  }

  @Override
  public DelegationTokenIssuer[] getAdditionalTokenIssuers() throws IOException {
    return real.isCluster() && !real.isUntouchedCluster()
        ? new DelegationTokenIssuer[] {real.get()}
        : new DelegationTokenIssuer[0];
  }

  @Override
  public void close() throws IOException {
    super.close();
    real.close();
  }

  boolean makeFolderFor(Path target) {
    Optional<Location> at = folders.locate(makeQualified(target));
    at.filter(found -> !found.mount().isFile())
        .map(found -> Routing.of(found).isPresent() ? found : found.parent())
        .ifPresent(folder -> folders.at(folder).makeFolder(folder));
    return at.isPresent();
  }

  boolean isMapped(Path path) {
    return folders.locate(makeQualified(path)).isPresent();
  }

  private boolean isForeignTable(Path path) {
    String scheme = path.toUri().getScheme();
    return scheme != null
        && !scheme.equalsIgnoreCase(getScheme())
        && folders.locate(path).isPresent();
  }

  private void makeRoomFor(Location at, Path path, boolean overwrite) throws IOException {
    // A driver may take the mapped path itself for a file. The rules for old rows then decide.
    boolean asFile = at.below().isEmpty() && !folders.at(at).isWritten(at);
    Optional<FileStatus> existing = tables.status(at, path);
    if (existing.isPresent() && (!overwrite || (existing.get().isDirectory() && !asFile))) {
      throw new FileAlreadyExistsException("File already exists: " + path);
    }
    if (existing.orElse(null) instanceof TableFileStatus) {
      folders.at(at).delete(at);
    }
  }

  private boolean deleteMapped(Location at, Path path) throws IOException {
    Optional<FileStatus> side = tables.sideStatus(at, path);
    if (side.isPresent()) {
      sideFiles.take(file -> SideFiles.isBelow(file, at));
      super.delete(path, true);
    }
    return side.filter(FileStatus::isFile).isPresent()
        || folders.at(at).delete(at)
        || side.isPresent();
  }

  /** A source moves into a folder that is there, unless it is to become that mapped folder. */
  private Path intoFolder(FileStatus source, Path target) throws IOException {
    Path inside = child(target, source.getPath().getName());
    boolean becomesTable = source.isDirectory() && isTableFolder(target) && !isTableFolder(inside);
    return !becomesTable && listing.status(target).filter(FileStatus::isDirectory).isPresent()
        ? inside
        : target;
  }

  private boolean move(FileStatus status, Optional<Location> from, Path target) throws IOException {
    Path source = status.getPath();
    Optional<Location> to = folders.locate(target);
    // What a job's committer moves onto tables waits, to be published together when the job ends.
    if (isTableFolder(target) && !Callers.now().areCommitting()) {
      publisher.publishCopy(this, source, to.orElseThrow(), getConf());
      return delete(source, true);
    }
    if (status instanceof TableFileStatus table
        && to.isPresent()
        && SideFiles.isBelow(to.get(), from.orElseThrow().parent())) {
      folders.at(to.get()).renameFile(from.get(), to.get(), table.content());
      return true;
    }
    if (!status.isDirectory()) {
      return FileUtil.copy(this, source, this, target, true, getConf());
    }
    // Mounts may lie anywhere below either folder, so each child finds its own way.
    mkdirs(target);
    for (FileStatus child : listStatus(source)) {
      Path moved = child(target, child.getPath().getName());
      if (child.isDirectory()) {
        move(child, folders.locate(child.getPath()), moved);
      } else {
        FileUtil.copy(this, child.getPath(), this, moved, false, getConf());
      }
    }
    delete(source, true);
    return true;
  }

  private boolean isTableFolder(Path path) {
    return folders.locate(path).flatMap(Routing::of).isPresent();
  }

  /** Whether a file that is copied to this path, under any name, is meant for the table. */
  private static boolean takesFiles(Location at) {
    return !FileNames.isHidden(at.name()) && Routing.of(at.parent()).isPresent();
  }
}
