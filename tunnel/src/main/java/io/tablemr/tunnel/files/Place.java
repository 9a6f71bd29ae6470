package io.tablemr.tunnel.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** A path on this machine, which needs no Hadoop class, or on any Hadoop file system. */
public interface Place {
  /** Hadoop is asked for only if the path has a scheme other than {@code file}. */
  static Place of(String typed, Supplier<Configuration> hadoop) {
    if (typed.startsWith("file:/")) {
      return LocalPlace.of(typed.replaceFirst("^file:(//(localhost)?(?=/))?", ""));
    }
    return typed.contains(":/") && typed.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]+:/.*")
        ? HadoopPlace.of(typed, hadoop.get())
        : LocalPlace.of(typed);
  }

  /** The last segment. */
  String name();

  Place child(String name);

  Place sibling(String name);

  boolean exists() throws IOException;

  boolean isFolder() throws IOException;

  /** Whether it is a pipe or a device, which can be neither read twice nor replaced. */
  boolean isStream();

  long size() throws IOException;

  List<Place> children() throws IOException;

  /** What this path matches as a glob. */
  List<Place> matches() throws IOException;

  /** Where a link leads, or else this place. */
  Place followLinks() throws IOException;

  InputStream open() throws IOException;

  /** Makes the folders above it too. */
  OutputStream create() throws IOException;

  /** Takes the target's place, in one step where the file system can. */
  void moveTo(Place target) throws IOException;

  void makeFolder() throws IOException;

  /** Deletes a file or a tree, as far as it can. */
  void delete();

  /** For the readers that seek, with {@link #uri}. */
  FileSystem fileSystem(Configuration conf) throws IOException;

  URI uri();

  /** Waits until a file or tree is on disk, where closing it has not seen to that. */
  default void sync() throws IOException {}
}
