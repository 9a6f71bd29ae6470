package io.tablemr.hooks;

import java.io.IOException;

/** What remains to be done, in the driver's process, once a job's tasks have ended. */
public interface PreparedJob {
  /** Called after Hadoop's own job commit. If it throws, the job fails; it cleans up either way. */
  void commit() throws IOException;

  /** Called instead when the job failed, was killed or could not be submitted. */
  void abort();
}
