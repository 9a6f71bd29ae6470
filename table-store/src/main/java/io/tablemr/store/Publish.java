package io.tablemr.store;

import java.time.Instant;
import java.util.Map;

/** What one {@link TableWrite} did, as {@code tablemr_runs} records it. */
public record Publish(
    Run run,
    Instant finished,
    String table,
    Map<String, String> partition,
    boolean appended,
    long rows,
    String layout) {}
