package io.tablemr.adapter.folder;

import io.tablemr.adapter.mapping.Location;
import io.tablemr.base.Progress;
import io.tablemr.base.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * The real files that a driver or its tasks put below mapped paths. Those that mean the table wait
 * here for a publish; the rest outlive the run, since they may be the only copy.
 */
public final class SideFiles {
  private final Map<Path, Location> waiting = new LinkedHashMap<>();
  private java.nio.file.Path root;

  /** Whether nothing has been put here, so that looking is pointless. */
  public synchronized boolean isUnused() {
    return root == null;
  }

  /** The local path that stands for a mapped one. */
  public synchronized Path pathOf(Location at) {
    if (root == null) {
      try {
        root = Scratch.newPrivateFolder("tablemr-files-");
      } catch (IOException e) {
        throw Scratch.failure(e);
      }
    }
    String mount = at.mount().root().toUri().getPath();
    return new Path("file", null, root + mount + "/" + at.below());
  }

  /** Notes that a file is whole, and that its records belong in the table. */
  public synchronized void await(Location at) {
    waiting.put(pathOf(at), at);
  }

  /** Hands over, and stops tracking, the waiting files that pass a test. */
  public synchronized List<Location> take(Predicate<Location> wanted) {
    List<Location> taken = new ArrayList<>(waiting.values());
    taken.removeIf(wanted.negate());
    taken.forEach(at -> waiting.remove(pathOf(at)));
    return taken;
  }

  public static boolean isBelow(Location file, Location at) {
    return file.mount().identity().equals(at.mount().identity())
        && Location.contains(at.below(), file.below());
  }

  /** Reports the files that remain, or removes the folder if none does. */
  public synchronized void close(boolean keep) throws IOException {
    if (root == null) {
      return;
    }
    List<String> files;
    try (Stream<java.nio.file.Path> tree = Files.walk(root)) {
      files =
          tree.filter(Files::isRegularFile)
              .map(file -> root.relativize(file).toString())
              .sorted()
              .toList();
    }
    if (files.isEmpty() || !keep) {
      Scratch.delete(root);
    } else {
      String more = files.size() > 1 ? " and " + (files.size() - 1) + " more" : "";
      Progress.say(
          "Files under mapped paths that went into no table are in the scratch folder %s: %s%s"
              .formatted(root, files.get(0), more));
    }
    root = null;
  }
}
