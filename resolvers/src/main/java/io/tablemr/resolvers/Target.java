package io.tablemr.resolvers;

import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The table that records go to.
 *
 * @param existing empty for a missing table, which is made from what is written
 * @param partitionColumns those that the publish fills in, beside any that the table declares
 */
public record Target(String table, Optional<Table> existing, Set<String> partitionColumns)
    implements Serializable {

  /** The columns of the existing table that records may fill. */
  public List<Column> writableColumns() {
    Table found = existing.orElseThrow();
    List<Column> columns = without(found.columns(), partitionColumns);
    return without(without(columns, found.partitionColumns()), found.generatedColumns());
  }

  /** The columns to go by before any record has told more. */
  public List<Column> columnsBeforeRecords() {
    return existing.isPresent() ? writableColumns() : List.of(Column.of("line", Kind.TEXT));
  }

  public boolean isPartitionColumn(String name) {
    return partitionColumns.stream().anyMatch(name::equalsIgnoreCase)
        || existing.stream()
            .flatMap(found -> found.partitionColumns().stream())
            .anyMatch(name::equalsIgnoreCase);
  }

  /** Those of the columns that are neither identity columns nor have a default. */
  public List<Column> withoutDefaulted(List<Column> columns) {
    return without(columns, existing.map(Table::defaultedColumns).orElse(List.of()));
  }

  /** An Optional cannot be serialized. */
  private Object writeReplace() {
    return new Serialized(table, existing.orElse(null), Set.copyOf(partitionColumns));
  }

  private record Serialized(String table, Table existing, Set<String> partitionColumns)
      implements Serializable {
    private Object readResolve() {
      return new Target(table, Optional.ofNullable(existing), partitionColumns);
    }
  }

  private static List<Column> without(List<Column> columns, Collection<String> names) {
    List<Column> kept = new ArrayList<>();
    for (Column column : columns) {
      boolean named = false;
      for (String name : names) {
        named |= name.equalsIgnoreCase(column.name());
      }
      if (!named) {
        kept.add(column);
      }
    }
    return kept;
  }
}
