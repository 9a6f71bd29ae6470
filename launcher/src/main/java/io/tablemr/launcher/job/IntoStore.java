package io.tablemr.launcher.job;

import io.tablemr.adapter.folder.Catalog;
import io.tablemr.adapter.output.Destination;
import io.tablemr.base.UserError;
import io.tablemr.launcher.Session;
import io.tablemr.store.Publish;
import io.tablemr.store.Run;
import io.tablemr.store.TableWrite;
import io.tablemr.store.TableWrite.Mode;
import java.util.List;

/** Publishes a driver's output for real. */
record IntoStore(Session session, Run command, Outcomes outcomes) implements Destination {
  private static final int HISTORY_SEARCHED = 10_000;

  @Override
  public void check(TableWrite write) {
    session.store().checkWritable(write, command);
  }

  @Override
  public List<Publish> publish(List<TableWrite> writes) {
    List<Publish> publishes =
        session
            .store()
            .publish(
                command,
                FileShell.addsFiles(command) ? writes.stream().map(this::added).toList() : writes);
    for (Publish publish : publishes) {
      outcomes.published(publish, publish.layout().equals(Catalog.DELETED));
    }
    return publishes;
  }

  /** {@code fs -put} adds a file to those in a folder, but not the same file twice. */
  private TableWrite added(TableWrite write) {
    if (write.mode() != Mode.RERUN) {
      return write;
    }
    for (Publish earlier : session.store().history(HISTORY_SEARCHED)) {
      if (earlier.table().equalsIgnoreCase(write.table())
          && earlier.partition().equals(write.partition())) {
        if (earlier.run().arguments().equals(command.arguments()) && holdsRows(write)) {
          throw new UserError(
              "File exists: this command has put its rows in %s already. Remove the path first, with fs -rm -r."
                  .formatted(write.table()));
        }
        if (!earlier.appended()) {
          break;
        }
      }
    }
    return new TableWrite(
        write.table(), write.partition(), Mode.APPEND, write.parts(), write.layout());
  }

  private boolean holdsRows(TableWrite write) {
    return session
        .store()
        .find(write.table())
        .filter(table -> session.store().hasRows(table, write.partition()))
        .isPresent();
  }
}
