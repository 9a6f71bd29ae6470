package io.tablemr.adapter.mapping;

import io.tablemr.resolvers.ResolverSpec;
import java.util.List;

/** One key of the mapping file, and what it maps to. */
public record Entry(
    PathKey key, ResolverSpec resolver, List<TableInfo> tables, WriteMode writeMode) {}
