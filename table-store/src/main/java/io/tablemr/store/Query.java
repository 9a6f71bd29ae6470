package io.tablemr.store;

import java.util.List;
import java.util.Map;

/**
 * What to read from a table.
 *
 * @param columns the columns to return, in this order
 * @param partition the value, as text, that each named column must have
 * @param where a condition in the store's SQL, or empty
 * @param orderBy column names, each perhaps followed by ASC or DESC; none means storage order
 */
public record Query(
    Table table,
    List<Column> columns,
    Map<String, String> partition,
    String where,
    List<String> orderBy) {}
