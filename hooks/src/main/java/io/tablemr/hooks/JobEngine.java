package io.tablemr.hooks;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;

/** Runs the jobs of one driver, whatever framework the driver names. */
public interface JobEngine extends AutoCloseable {
  /** What a {@code Cluster} talks to: for job ids, status and counters, and to kill. */
  ClientProtocol connect(Configuration conf) throws IOException;

  /**
   * Checks the output, computes the splits and starts the job. Unless this throws, the engine later
   * calls exactly one of the prepared job's two methods, and only then shows the job as complete.
   *
   * @param conf the engine's own copy of the configuration, credentials included
   */
  JobStatus submit(JobID id, JobConf conf, PreparedJob prepared)
      throws IOException, InterruptedException, ClassNotFoundException;

  /**
   * Called where Hadoop's client would sleep between two looks at a job. Returns once the job is
   * complete or the time is up, and may return sooner.
   */
  default void awaitEnd(JobID id, long millis) throws InterruptedException {
    Thread.sleep(Math.min(millis, 10));
  }

  /** Waits for every job, since a driver may exit first, and then frees what they used. */
  @Override
  void close();
}
