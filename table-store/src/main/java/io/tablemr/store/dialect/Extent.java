package io.tablemr.store.dialect;

/** The storage positions, both inclusive, between which a scan's rows lie. */
public record Extent(long first, long last) {}
