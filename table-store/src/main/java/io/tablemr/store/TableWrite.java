package io.tablemr.store;

import java.util.List;
import java.util.Map;

/**
 * Rows for one table, or for one partition of it.
 *
 * @param table the name as the user gave it. A missing table is created with the columns of the
 *     first part, and with the partition's as text {@code PARTITIONED BY} columns.
 * @param partition values, as text, that fill these columns and bound what is replaced
 * @param parts inserted in order. Each names the columns that it fills; the rest get their default.
 * @param layout how a file of these rows looks; the store only keeps it, for {@link Publish}
 */
public record TableWrite(
    String table, Map<String, String> partition, Mode mode, List<RowSource> parts, String layout) {

  /** What becomes of the rows that are there already. */
  public enum Mode {
    APPEND,
    OVERWRITE,
    /**
     * Replaces them if the last publish there came from the same main class and arguments and its
     * row count still holds. Any other rows make the publish fail.
     */
    RERUN,
    /** Replaces them if a job wrote them all. Any other rows make the publish fail. */
    OVERWRITE_JOB_ROWS
  }
}
