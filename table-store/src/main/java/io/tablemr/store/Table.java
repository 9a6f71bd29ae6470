package io.tablemr.store;

import java.io.Serializable;
import java.util.List;

/**
 * A table or view as the catalogue describes it.
 *
 * @param name its name for messages and for finding it again, qualified and quoted only as needed
 * @param columns every column, in order
 * @param partitionColumns the names of those declared with {@code PARTITIONED BY}
 * @param generatedColumns the names of those that the store computes, and refuses values for
 * @param defaultedColumns the names of identity columns and of those with a default
 */
public record Table(
    String name,
    List<Column> columns,
    List<String> partitionColumns,
    List<String> generatedColumns,
    List<String> defaultedColumns,
    boolean view)
    implements Serializable {}
