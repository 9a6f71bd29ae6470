package io.tablemr.adapter.folder;

import io.tablemr.adapter.mapping.TableInfo;
import io.tablemr.base.Suggestions;
import io.tablemr.base.UserError;
import io.tablemr.store.Column;
import io.tablemr.store.Publish;
import io.tablemr.store.Query;
import io.tablemr.store.Store;
import io.tablemr.store.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Answers questions about the mapping's tables from the store, which it opens only when asked. */
public final class Catalog {
  /** The layout recorded by a publish that only carried out a delete. */
  public static final String DELETED = "deleted";

  private final Supplier<Store> store;

  public Catalog(Supplier<Store> store) {
    this.store = store;
  }

  public Store store() {
    return store.get();
  }

  /** What a job reads of a table: its own columns, less those that the partition fills. */
  public Query query(TableInfo info) {
    Table table = store().require(info.table());
    Map<String, String> partition = partition(table, info);
    List<Column> columns =
        info.columns().isEmpty()
            ? table.columns().stream()
                .filter(column -> !partition.containsKey(column.name()))
                .filter(column -> !table.partitionColumns().contains(column.name()))
                .toList()
            : info.columns().stream().map(name -> column(table, name)).toList();
    if (columns.isEmpty()) {
      throw UserError.usage(
          "Every column of %s is a partition column, so a job would see none. Name some in \"columns\"."
              .formatted(table.name()));
    }
    return new Query(table, columns, partition, info.where(), info.orderBy());
  }

  /** The item's partition in the catalogue's spelling and order, less what data has yet to name. */
  public Map<String, String> partition(Table table, TableInfo info) {
    Map<Column, String> values = new LinkedHashMap<>();
    info.namedPartition().forEach((name, value) -> values.put(column(table, name), value));
    Map<String, String> partition = new LinkedHashMap<>();
    for (Column column : table.columns()) {
      if (values.containsKey(column)) {
        partition.put(column.name(), values.get(column));
      }
    }
    return partition;
  }

  /** The columns declared with PARTITIONED BY that the item leaves open. */
  public static List<String> openPartitionColumns(Table table, TableInfo info) {
    return table.partitionColumns().stream().filter(name -> info.valueOf(name) == null).toList();
  }

  /** Whether a folder would be there: the table has rows, or a job wrote it empty. */
  boolean exists(TableInfo info) {
    Optional<Table> table = store().find(info.table());
    return table.isPresent()
        && (store().hasRows(table.get(), partition(table.get(), info))
            || lastPublish(table.get(), info)
                .filter(last -> !last.run().mainClass().isEmpty() && !last.layout().equals(DELETED))
                .isPresent());
  }

  /** How the file looked that the rows last came from, or empty. */
  String layout(Table table, TableInfo info) {
    if (!info.columns().isEmpty()) {
      return "";
    }
    return lastPublish(table, info)
        .map(Publish::layout)
        .filter(layout -> !layout.equals(DELETED))
        .orElse("");
  }

  /**
   * The distinct values of some columns, within the item's partition; none if there is no table.
   */
  List<Map<String, String>> values(Table table, TableInfo info, List<String> columns) {
    List<String> names = columns.stream().map(name -> column(table, name).name()).toList();
    List<Map<String, String>> found = store().partitions(table, names, partition(table, info));
    for (Map<String, String> values : found) {
      for (String name : names) {
        if (values.get(name) == null) {
          throw new UserError(
              "Column %s of %s holds NULL, which no folder can name. Give those rows a value."
                  .formatted(name, table.name()));
        }
      }
    }
    return found;
  }

  static Column column(Table table, String name) {
    List<String> names = table.columns().stream().map(Column::name).toList();
    String bare = name.replaceFirst("^[\"`](.+)[\"`]$", "$1");
    return table.columns().stream()
        .filter(
            column ->
                names.contains(bare)
                    ? column.name().equals(bare)
                    : column.name().equalsIgnoreCase(bare))
        .findFirst()
        .orElseThrow(
            () ->
                UserError.usage(
                    "Table %s has no column %s.%s Its columns are %s."
                        .formatted(
                            table.name(),
                            name,
                            Suggestions.didYouMean(name, names),
                            String.join(", ", names))));
  }

  private Optional<Publish> lastPublish(Table table, TableInfo info) {
    return store().lastPublish(table, partition(table, info));
  }
}
