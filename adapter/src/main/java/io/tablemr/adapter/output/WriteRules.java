package io.tablemr.adapter.output;

import io.tablemr.adapter.folder.Catalog;
import io.tablemr.adapter.mapping.Location;
import io.tablemr.adapter.mapping.Mount;
import io.tablemr.adapter.mapping.Routing;
import io.tablemr.adapter.mapping.TableInfo;
import io.tablemr.adapter.mapping.WriteMode;
import io.tablemr.base.UserError;
import io.tablemr.store.RowSource;
import io.tablemr.store.TableWrite;
import io.tablemr.store.TableWrite.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Decides what becomes of the rows that an output table holds already. */
final class WriteRules {
  private static final String OVERWRITE_PROPERTY = "odps.mapred.output.overwrite";

  private final Catalog catalog;
  private final List<Written> writtenByThisDriver = new ArrayList<>();

  private record Written(TableInfo table, Mount through) {}

  WriteRules(Catalog catalog) {
    this.catalog = catalog;
  }

  static WriteMode writeMode(Location at, Configuration conf) {
    if (at.mount().entry().writeMode() != WriteMode.DEFAULT) {
      return at.mount().entry().writeMode();
    }
    String setting = conf.get(OVERWRITE_PROPERTY, System.getProperty(OVERWRITE_PROPERTY, ""));
    return switch (setting.strip().toLowerCase(Locale.ROOT)) {
      case "" -> WriteMode.DEFAULT;
      case "true" -> WriteMode.OVERWRITE;
      case "false" -> WriteMode.APPEND;
      default ->
          throw UserError.usage(
              OVERWRITE_PROPERTY + " must be true or false, not " + setting + ".");
    };
  }

  /**
   * The mode for one table.
   *
   * @param deleted the tables whose paths the driver has deleted
   * @param adding whether files are being added to the folder, rather than the folder made
   */
  Mode mode(TableInfo table, WriteMode writeMode, List<TableInfo> deleted, boolean adding) {
    if (writeMode == WriteMode.APPEND) {
      return Mode.APPEND;
    }
    if (deleted.stream().anyMatch(gone -> gone.covers(table))) {
      return Mode.OVERWRITE;
    }
    boolean written = writtenByThisDriver.stream().map(Written::table).anyMatch(table::covers);
    if (written && adding) {
      return Mode.APPEND;
    }
    if (written && writeMode == WriteMode.DEFAULT) {
      // To the store this would look like a rerun, since the command is the same.
      throw new UserError(
          "This driver has written %s already, and has not deleted its path since. Set \"writeMode\" to overwrite or append in the mapping file."
              .formatted(table.describe()));
    }
    return writeMode == WriteMode.OVERWRITE ? Mode.OVERWRITE : Mode.RERUN;
  }

  void noteWritten(TableInfo table, Mount through) {
    writtenByThisDriver.add(new Written(table, through));
  }

  /** The tables behind deleted paths. */
  static List<TableInfo> tablesOf(List<Location> deletions) {
    return deletions.stream()
        .flatMap(at -> Routing.of(at).orElseThrow().tables().stream())
        .toList();
  }

  /** The write that carries out a delete which no new rows follow, if there is anything to do. */
  List<TableWrite> deletion(TableInfo table, Mount through, WriteMode writeMode) {
    if (writeMode == WriteMode.APPEND
        || belongsToAnotherPath(table, through)
        || catalog.store().find(table.table()).isEmpty()) {
      return List.of();
    }
    if (!table.where().isEmpty()) {
      throw new UserError(
          "The driver deleted a path that maps only some rows of %s, by \"where\". They stay; delete them in SQL."
              .formatted(table.table()));
    }
    Mode mode = writeMode == WriteMode.OVERWRITE ? Mode.OVERWRITE : Mode.OVERWRITE_JOB_ROWS;
    return List.of(write(table, mode, List.of(), Catalog.DELETED));
  }

  /**
   * Paths may share a table, as the rounds of a loop do. Deleting one must spare the next's rows.
   */
  private boolean belongsToAnotherPath(TableInfo table, Mount deleted) {
    return writtenByThisDriver.stream()
        .filter(written -> table.covers(written.table) || written.table.covers(table))
        .reduce((earlier, later) -> later)
        .filter(last -> !last.through.identity().equals(deleted.identity()))
        .isPresent();
  }

  TableWrite write(TableInfo table, Mode mode, List<RowSource> parts, String layout) {
    Map<String, String> partition =
        catalog
            .store()
            .find(table.table())
            .map(found -> catalog.partition(found, table))
            .orElse(table.namedPartition());
    return new TableWrite(table.table(), partition, mode, parts, layout);
  }
}
