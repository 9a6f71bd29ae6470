package io.tablemr.hooks;

import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;

/** Sees each job just before the engine does. */
public interface JobPreparer {
  /** May change {@code conf}, which is a copy: the driver's own stays as the driver left it. */
  PreparedJob prepare(JobID id, JobConf conf) throws IOException;
}
