package io.tablemr.engine;

import java.util.Optional;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;

/**
 * How a job ended.
 *
 * @param failure what the task or the commit threw, unwrapped; empty if the job succeeded
 * @param failedAt where that was, such as "map task 0, at row 7 of table t"; may be empty
 */
public record JobReport(
    JobID id,
    String name,
    boolean succeeded,
    long millis,
    Counters counters,
    Optional<Throwable> failure,
    String failedAt) {}
