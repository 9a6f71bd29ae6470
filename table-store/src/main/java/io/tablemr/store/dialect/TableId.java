package io.tablemr.store.dialect;

/**
 * A table's exact place in the catalogue.
 *
 * @param schema empty on a store that has none
 */
public record TableId(String schema, String name) {}
