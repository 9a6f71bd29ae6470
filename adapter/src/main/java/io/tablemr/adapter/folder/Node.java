package io.tablemr.adapter.folder;

/** What a mapped path is. */
public sealed interface Node {
  record Directory() implements Node {}

  /** The empty {@code _SUCCESS} file. */
  record Marker() implements Node {}

  record File(TableFile content) implements Node {}
}
