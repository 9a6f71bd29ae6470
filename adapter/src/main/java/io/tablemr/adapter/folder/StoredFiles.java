package io.tablemr.adapter.folder;

import io.tablemr.adapter.mapping.FileNames;
import io.tablemr.adapter.mapping.Routing;
import io.tablemr.adapter.mapping.TableInfo;
import io.tablemr.resolvers.ResolverSpec;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Lays a folder's tables out as files. Tables with the same kinds of column share one file, in
 * turn; a label or a {@code fileName} gives a table its own.
 */
final class StoredFiles {
  private StoredFiles() {}

  static Map<String, TableFile> of(Routing routing, ResolverSpec resolver, Catalog catalog) {
    Map<String, TableFile> files = new LinkedHashMap<>();
    Map<String, TableFile.Stored> latest = new LinkedHashMap<>();
    Map<String, Integer> numbers = new LinkedHashMap<>();
    List<TableInfo> seen = new ArrayList<>();
    for (TableInfo info : routing.tables()) {
      // Several labels may lead to the same rows, which are still there only once.
      if (!info.takesOrdinaryOutput() && isCovered(info, routing.tables(), seen)) {
        continue;
      }
      seen.add(info);
      Query query = catalog.query(info);
      String base = info.fileName().isEmpty() ? baseName(info, routing) : info.fileName();
      TableFile.Stored previous = latest.get(base);
      TableFile.Stored file;
      if (previous != null && kinds(previous.queries().get(0)).equals(kinds(query))) {
        List<Query> queries = new ArrayList<>(previous.queries());
        queries.add(query);
        file =
            new TableFile.Stored(
                previous.table() + " + " + info.describe(), resolver, previous.layout(), queries);
      } else {
        numbers.merge(base, 1, Integer::sum);
        file =
            new TableFile.Stored(
                info.describe(), resolver, catalog.layout(query.table(), info), List.of(query));
      }
      latest.put(base, file);
      int number = numbers.get(base) - 1;
      files.put(
          base.equals(info.fileName()) && number == 0 ? base : FileNames.taskFile(base, number),
          file);
    }
    return files;
  }

  private static boolean isCovered(TableInfo info, List<TableInfo> all, List<TableInfo> seen) {
    return all.stream()
        .anyMatch(
            other -> (other.takesOrdinaryOutput() || seen.contains(other)) && other.covers(info));
  }

  private static String baseName(TableInfo info, Routing routing) {
    boolean ownName = !info.takesOrdinaryOutput() && !routing.labelled();
    return ownName && info.label().matches("\\p{Alnum}[\\w-]*") ? info.label() : FileNames.PART;
  }

  private static List<Kind> kinds(Query query) {
    return query.columns().stream().map(Column::kind).toList();
  }
}
