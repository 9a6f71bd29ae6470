package io.tablemr.tunnel.files;

import io.tablemr.base.UserError;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hidden place beside a download's destination. What is written there takes the destination's
 * place at the commit; until then the old files are untouched.
 */
public final class Staging implements AutoCloseable {
  private final Place destination;
  private final boolean folder;
  private final boolean madeFolder;
  private final Place hidden;
  private boolean committed;

  private Staging(Place destination, boolean folder) throws IOException {
    this.destination = destination;
    this.folder = folder;
    this.madeFolder = folder && !destination.exists();
    String name = ".tablemr-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    if (folder) {
      hidden = destination.child(name);
      hidden.makeFolder();
    } else {
      hidden = destination.isStream() ? destination : destination.sibling(name);
    }
  }

  public static Staging forFile(Place file) throws IOException {
    return new Staging(file.isStream() ? file : file.followLinks(), false);
  }

  /** Refuses a folder that holds files, unless they are an earlier output and may be replaced. */
  public static Staging forFolder(Place folder, boolean overwrite) throws IOException {
    if (folder.isFolder()) {
      for (Place old : visibleIn(folder)) {
        checkIsOutput(folder, old);
        if (!overwrite) {
          throw new UserError(
              "The folder %s is not empty. Name another, or replace its parts with -ow true."
                  .formatted(folder));
        }
      }
    }
    return new Staging(folder, true);
  }

  /** The file to write, or the folder to write in. */
  public Place place() {
    return hidden;
  }

  public void commit() throws IOException {
    // A power cut must not take the old files along with new ones that never reached the disk.
    if (!madeFolder && !hidden.equals(destination) && destination.exists()) {
      hidden.sync();
    }
    if (folder) {
      swapContents();
    } else if (!hidden.equals(destination)) {
      hidden.moveTo(destination);
    }
    committed = true;
  }

  @Override
  public void close() {
    if (madeFolder && !committed) {
      destination.delete();
    } else if (!hidden.equals(destination)) {
      hidden.delete();
    }
  }

  private record Move(Place from, Place to) {}

  private void swapContents() throws IOException {
    Place aside = hidden.sibling(hidden.name() + ".old");
    List<Move> moves = new ArrayList<>();
    for (Place old : destination.children()) {
      // Hadoop would check a new part against the checksum file of the old one.
      if (!old.name().startsWith(".") || old.name().matches("\\.(part-.*|_SUCCESS)\\.crc")) {
        moves.add(new Move(old, aside.child(old.name())));
      }
    }
    visibleIn(hidden).forEach(part -> moves.add(new Move(part, destination.child(part.name()))));
    aside.makeFolder();
    Deque<Move> done = new ArrayDeque<>();
    try {
      for (Move move : moves) {
        move.from().moveTo(move.to());
        done.push(move);
      }
    } catch (IOException e) {
      for (Move move : done) {
        move.to().moveTo(move.from());
      }
      aside.delete();
      throw e;
    }
    aside.delete();
  }

  private static void checkIsOutput(Place folder, Place entry) throws IOException {
    if (entry.isFolder() && entry.name().contains("=")) {
      for (Place child : visibleIn(entry)) {
        checkIsOutput(folder, child);
      }
    } else if (entry.isFolder()
        || !(entry.name().startsWith("part-") || entry.name().equals("_SUCCESS"))) {
      throw new UserError(
          "The folder %s holds %s, which is not a part file. Name a file, or an empty folder."
              .formatted(folder, entry.name()));
    }
  }

  private static List<Place> visibleIn(Place folder) throws IOException {
    return folder.children().stream().filter(entry -> !entry.name().startsWith(".")).toList();
  }
}
