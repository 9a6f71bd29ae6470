package io.tablemr.store.dialect;

/** One line of a schema's list of tables. Anything that is not a plain table counts as a view. */
public record CatalogEntry(TableId id, boolean view) {}
