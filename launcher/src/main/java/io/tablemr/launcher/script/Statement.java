package io.tablemr.launcher.script;

import java.util.List;

/**
 * One statement of a script.
 *
 * @param text as it was typed, without its semicolon
 * @param words a command's words without their quotes; SQL's first word; a setting's key and value
 * @param ended whether a semicolon followed it
 */
public record Statement(Kind kind, String text, List<String> words, boolean ended) {
  /** Who runs a statement. */
  public enum Kind {
    COMMAND,
    SQL,
    SET,
    UNSET,
    ADD,
    QUIT,
    /** The text ended inside a command's quotes. */
    OPEN_QUOTE
  }
}
