package io.tablemr.base;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Temporary folders, under {@code TABLEMR_TMP} or the system's. A process keeps all of its own in
 * one private root and holds a lock there, so the next process can tell what a killed one left
 * behind, and removes it.
 */
public final class Scratch {
  private static final String PREFIX = "tablemr-run-";
  private static final String LOCK = "lock";
  private static final AtomicLong NEXT = new AtomicLong();
  private static Path root;
  private static FileChannel lock;

  private Scratch() {}

  /** Makes an empty folder. It goes when the process ends, if its user has not deleted it. */
  public static Path newFolder(String purpose) {
    try {
      return Files.createDirectory(root().resolve(purpose + "-" + NEXT.incrementAndGet()));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The error to throw when a temporary file cannot be written, as on a full disk. */
  public static UserError failure(IOException cause) {
    return new UserError(
        "Cannot write temporary files in %s: %s. Free some space there, or set TABLEMR_TMP to another folder."
            .formatted(parent(), cause.getMessage()),
        cause);
  }

  /** Deletes a file or a tree as far as it can, and follows no link. */
  public static void delete(Path path) {
    File[] children =
        Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) ? path.toFile().listFiles() : null;
    if (children != null) {
      for (File child : children) {
        delete(child.toPath());
      }
    }
    path.toFile().delete();
  }

  /** The folder that holds every process's temporary files. */
  public static Path parent() {
    String chosen = System.getenv("TABLEMR_TMP");
    return Path.of(
            chosen == null || chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen)
        .toAbsolutePath();
  }

  /** Makes a folder that only this user may enter, without the cost of seeding a SecureRandom. */
  public static Path newPrivateFolder(String prefix) throws IOException {
    Path folder =
        Files.createDirectories(parent())
            .resolve(prefix + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? Files.createDirectory(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
        : Files.createDirectory(folder);
  }

  private static synchronized Path root() throws IOException {
    if (root == null) {
      Path made = newPrivateFolder(PREFIX);
      // The lock gets its name only once it is held, so no other process sees it free.
      Path unnamed = made.resolve(LOCK + ".new");
      lock = FileChannel.open(unnamed, CREATE_NEW, WRITE);
      lock.lock();
      Files.move(unnamed, made.resolve(LOCK));
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(made), "scratch-cleanup"));
      root = made;
      removeAbandoned();
    }
    return root;
  }

  private static void removeAbandoned() throws IOException {
    try (DirectoryStream<Path> roots = Files.newDirectoryStream(parent())) {
      for (Path other : roots) {
        if (other.getFileName().toString().startsWith(PREFIX)
            && !other.equals(root)
            && isAbandoned(other)) {
          delete(other);
        }
      }
    }
  }

  private static boolean isAbandoned(Path other) {
    try (FileChannel channel = FileChannel.open(other.resolve(LOCK), WRITE)) {
      return Files.getOwner(other).equals(Files.getOwner(root)) && channel.tryLock() != null;
    } catch (IOException notOursOrGone) {
      return false;
    }
  }
}
