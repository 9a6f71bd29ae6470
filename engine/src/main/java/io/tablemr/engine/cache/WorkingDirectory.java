package io.tablemr.engine.cache;

import io.tablemr.base.Progress;
import io.tablemr.base.Scratch;
import io.tablemr.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The links to cached files in the process's working directory, which all jobs share with each
 * other and with the user. What was there before is never changed.
 */
final class WorkingDirectory {
  private static final long CHECK_MILLIS = 200;

  /** For each link that exists, the jobs' requests for it. It points at the first one's copy. */
  private static final Map<String, List<Link>> USERS = new HashMap<>();

  private WorkingDirectory() {}

  /**
   * Makes a job's links. If a running job has other content under one of the names, this waits for
   * its end, and meanwhile calls {@code check}, which may throw.
   */
  static synchronized void link(Collection<Link> links, boolean mayWait, Runnable check)
      throws IOException, InterruptedException {
    for (Link clash = firstClash(links); clash != null; clash = firstClash(links)) {
      if (!mayWait) {
        throw new UserError(
            "A task submitted a job whose cache file '%s' has the name of another running job's. Give it another #name."
                .formatted(clash.name()));
      }
      check.run();
      WorkingDirectory.class.wait(CHECK_MILLIS);
    }
    for (Link link : links) {
      if (USERS.containsKey(link.name()) || create(link)) {
        USERS.computeIfAbsent(link.name(), unused -> new ArrayList<>()).add(link);
      }
    }
  }

  private static Link firstClash(Collection<Link> links) throws IOException {
    for (Link link : links) {
      List<Link> users = USERS.get(link.name());
      if (users != null && !sameContent(users.get(0).target(), link.target())) {
        return link;
      }
    }
    return null;
  }

  /** Returns false if the name is not ours to use. */
  private static boolean create(Link link) throws IOException {
    Path path = locate(link);
    if (isLeftOver(path)) {
      Files.delete(path);
    }
    if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      requireHarmless(path, link);
      return false;
    }
    try {
      Files.createSymbolicLink(path, link.target());
      return true;
    } catch (IOException | UnsupportedOperationException e) {
      Progress.say(
          "Cannot create the link %s to the job's cache file (%s). If the job opens it by that name, run it in a folder that you can write to."
              .formatted(path, e));
      return false;
    }
  }

  /** Whether a killed process left it behind. */
  private static boolean isLeftOver(Path path) throws IOException {
    return Files.isSymbolicLink(path)
        && !Files.exists(path)
        && Files.readSymbolicLink(path).startsWith(Scratch.parent());
  }

  /** A task that opens the name would get the user's file, so that must be as good. */
  private static void requireHarmless(Path existing, Link link) throws IOException {
    boolean sameKind = Files.isDirectory(existing) == Files.isDirectory(link.target());
    if ((link.named() || sameKind) && !sameContent(existing, link.target())) {
      throw new UserError(
          "The job's tasks expect the cache file %s under the name '%s', but %s is already there, with other content. Move that away, or run the job in another folder."
              .formatted(link.source(), link.name(), existing));
    }
  }

  /** Whether {@code other} offers all that is in {@code copy}. */
  private static boolean sameContent(Path other, Path copy) throws IOException {
    try (Stream<Path> walk = Files.walk(copy)) {
      for (Path file : walk.filter(Files::isRegularFile).toList()) {
        Path twin = other.resolve(copy.relativize(file));
        if (!Files.isRegularFile(twin) || Files.mismatch(twin, file) >= 0) {
          return false;
        }
      }
      return true;
    }
  }

  static synchronized void unlink(Collection<Link> links) {
    for (Link link : links) {
      List<Link> users = USERS.get(link.name());
      if (users != null && users.remove(link)) {
        handOver(link, users);
      }
    }
    WorkingDirectory.class.notifyAll();
  }

  /** The leaving job's copy is about to go, so a link to it moves to another job's, or goes too. */
  private static void handOver(Link leaving, List<Link> staying) {
    Path path = locate(leaving);
    if (staying.isEmpty()) {
      USERS.remove(leaving.name());
    }
    try {
      if (!Files.isSymbolicLink(path) || !Files.readSymbolicLink(path).equals(leaving.target())) {
        return;
      }
      if (staying.isEmpty()) {
        Files.delete(path);
      } else {
        Path next = path.resolveSibling(".tablemr-link-" + ProcessHandle.current().pid());
        Files.createSymbolicLink(next, staying.get(0).target());
        Files.move(next, path, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      Progress.say("Cannot remove the link " + path + ": " + e);
    }
  }

  private static Path locate(Link link) {
    Path folder = Path.of("").toAbsolutePath();
    Path path = folder.resolve(link.name()).normalize();
    if (!path.startsWith(folder) || path.equals(folder)) {
      throw new UserError(
          "The cache file %s asks for a name outside the working directory. Use a plain #name."
              .formatted(link.source()));
    }
    return path;
  }
}
