package io.tablemr.adapter.output;

import io.tablemr.adapter.folder.Catalog;
import io.tablemr.adapter.mapping.FileNames;
import io.tablemr.adapter.mapping.Location;
import io.tablemr.adapter.mapping.Routing;
import io.tablemr.adapter.mapping.TableInfo;
import io.tablemr.base.UserError;
import io.tablemr.resolvers.ResolverSpec;
import io.tablemr.resolvers.Target;
import io.tablemr.store.Table;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What tasks, and then the publish, need to know of a mapped output folder.
 *
 * @param folder the output's path, as the job named it
 * @param tables those of the routing's tables that exist, by the name in the mapping
 * @param ordinaryName the base name of the job's ordinary output
 */
record OutputPlan(
    String folder,
    Routing routing,
    ResolverSpec resolver,
    Map<String, Table> tables,
    String ordinaryName)
    implements Serializable {

  static OutputPlan of(Location at, Catalog catalog, String ordinaryName) {
    Routing routing = Routing.of(at).orElseThrow();
    List<TableInfo> ordinary = routing.ordinaryTables();
    if (ordinary.size() > 1) {
      throw UserError.usage(
          "%s is written to, but both %s and %s would take its records. Give all but one a label, or check the order of the job's arguments."
              .formatted(at, ordinary.get(0).describe(), ordinary.get(1).describe()));
    }
    Map<String, Table> tables = new HashMap<>();
    for (TableInfo info : routing.tables()) {
      if (!info.where().isEmpty() || !info.columns().isEmpty()) {
        throw UserError.usage(
            "%s is written to, but its mapping has \"where\" or \"columns\", which only read. Remove them, or check the order of the job's arguments."
                .formatted(at));
      }
      catalog.store().find(info.table()).ifPresent(table -> tables.put(info.table(), table));
    }
    return new OutputPlan(
        at.toString(), routing, at.mount().entry().resolver(), tables, ordinaryName);
  }

  /** The table for a file, by its path from the output folder. */
  Optional<TableInfo> route(String file) {
    return routing.route(basePath(file));
  }

  /** A file's path less its task suffix, as a label would match it. */
  String basePath(String file) {
    int slash = file.lastIndexOf('/') + 1;
    String base = FileNames.base(file.substring(slash));
    return file.substring(0, slash) + (base.equals(ordinaryName) ? FileNames.PART : base);
  }

  Target target(TableInfo info) {
    return new Target(info.table(), table(info), Set.copyOf(info.partition().keySet()));
  }

  Optional<Table> table(TableInfo info) {
    return Optional.ofNullable(tables.get(info.table()));
  }

  /** Whether the item names all of its partition, so that rows can go there. */
  boolean isComplete(TableInfo info) {
    return !info.namedByData() && openColumns(info).isEmpty();
  }

  /** Fails unless the records of a file have somewhere to go. */
  TableInfo require(String file) {
    TableInfo info =
        route(file).orElseThrow(() -> new UserError(Routing.noTable(basePath(file), folder)));
    if (!isComplete(info)) {
      String column = openColumns(info).stream().findFirst().orElse("COLUMN");
      throw UserError.usage(
          "Table %s is partitioned, and %s names no value for %s. Add it to partSpec, or write to %s/%s=VALUE."
              .formatted(info.table(), folder, column, folder, column));
    }
    return info;
  }

  private List<String> openColumns(TableInfo info) {
    return table(info).map(table -> Catalog.openPartitionColumns(table, info)).orElse(List.of());
  }
}
