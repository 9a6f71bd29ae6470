package io.tablemr.store.history;

import io.tablemr.store.Publish;
import io.tablemr.store.Run;
import java.time.Instant;
import java.util.Map;

/**
 * One row of {@code tablemr_runs}.
 *
 * @param sequence counts this table's records, from 1
 * @param id the same for all records of one transaction
 */
public record RunRecord(
    String table,
    long sequence,
    String id,
    Action action,
    Map<String, String> partition,
    long rows,
    Run run,
    Instant finished,
    String layout) {

  /** Stored in lower case. */
  public enum Action {
    APPEND,
    OVERWRITE,
    /** A partition was declared, with no rows. */
    ADD,
    /** The table or partition was dropped, so what came before says nothing of its rows. */
    DROP,
    /** Written by a later release. Whatever it did, the rows are no longer known to be a job's. */
    UNKNOWN
  }

  boolean isPublish() {
    return action == Action.APPEND || action == Action.OVERWRITE;
  }

  public Publish toPublish() {
    return new Publish(run, finished, table, partition, action == Action.APPEND, rows, layout);
  }
}
