package io.tablemr.yarn;

import io.tablemr.base.Progress;
import io.tablemr.base.UserError;
import io.tablemr.engine.JobReport;
import io.tablemr.engine.platform.StockEngine;
import io.tablemr.engine.shuffle.ClusterCollector;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Runs jobs on the cluster that {@code HADOOP_CONF_DIR} describes. The publish happens here, in the
 * client, once the application has succeeded, so no retry or restart on the cluster can repeat it.
 */
public final class YarnEngine extends StockEngine {
  private static final String STAGING = "tablemr.cluster.staging";
  private static final long POLL_MILLIS = 200;
  private static final int EVENTS_PER_CALL = 1000;

  private final ClusterSettings cluster;
  private final ResourceManager resourceManager;
  private final Shipment shipment = new Shipment();

  /**
   * Reads the cluster's settings, and does not yet contact it.
   *
   * @throws UserError if {@code HADOOP_CONF_DIR} names none
   */
  public YarnEngine(Consumer<JobReport> onEnd) {
    super(onEnd);
    cluster = ClusterSettings.fromEnvironment();
    resourceManager = new ResourceManager(cluster);
  }

  /** The site's settings, for work on the cluster's file system that runs no job. */
  public static Map<String, String> clusterSettings() {
    return ClusterSettings.fromEnvironment().values();
  }

  /** What a driver's configurations must start with, so that a bare path means the cluster's. */
  public Map<String, String> driverSettings() {
    return cluster.values();
  }

  /** Called before a job is prepared. Names a folder that both the client and tasks can reach. */
  public void configure(JobConf conf) throws IOException {
    cluster.fillIn(conf);
    Configuration site = cluster.configuration();
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    Path folder = MRApps.getStagingAreaDir(site, user).getParent();
    conf.set(
        STAGING, folder.makeQualified(FileSystem.getDefaultUri(site), new Path("/")).toString());
  }

  @Override
  protected ClientProtocol sharedClient() {
    return resourceManager.sharedClient();
  }

  @Override
  protected JobID newJobId() throws IOException, InterruptedException {
    return resourceManager.newJobId();
  }

  @Override
  protected ClientProtocol clientOf(JobID id, Configuration conf) {
    return resourceManager.clientOf(id, conf);
  }

  @Override
  protected void beforeSubmission(JobConf conf) throws IOException {
    Path workingFolder = conf.getWorkingDirectory();
    cluster.pointAtCluster(conf);
    if (!FileSystem.getDefaultUri(conf).resolve("/").equals(workingFolder.toUri().resolve("/"))) {
      conf.unset(MRJobConfig.WORKING_DIR);
    }
    if (conf.getJobName().isEmpty() && conf.getJar() != null) {
      conf.setJobName(new Path(conf.getJar()).getName()); // As Hadoop would, but after our jar.
    }
    ClusterCollector.configure(conf);
    shipment.addTo(conf);
  }

  @Override
  protected void afterSubmission(Job job) {
    Progress.say("Follow " + job.getJobID() + " at " + job.getTrackingURL());
  }

  @Override
  protected Failure failureOf(Job job) throws IOException, InterruptedException {
    TaskCompletionEvent culprit = null;
    int seen = 0;
    TaskCompletionEvent[] events;
    do {
      events = job.getTaskCompletionEvents(seen, EVENTS_PER_CALL);
      seen += events.length;
      for (TaskCompletionEvent event : events) {
        if (event.getStatus() == TaskCompletionEvent.Status.TIPFAILED && culprit == null) {
          culprit = event;
        }
      }
    } while (events.length > 0);
    String[] said = culprit == null ? null : job.getTaskDiagnostics(culprit.getTaskAttemptId());
    if (said == null || said.length == 0) {
      String why = job.getStatus().getFailureInfo();
      return new Failure(new UserError("The cluster failed the job: " + why.strip()), "");
    }
    return new Failure(RemoteFailure.parse(said[0]), culprit.getTaskAttemptId().toString());
  }

  @Override
  protected long pollMillis() {
    return POLL_MILLIS;
  }

  @Override
  protected void kill(Job job) throws IOException {
    resourceManager.kill(job.getJobID());
  }

  /** The application master removes the job's staged files, unless it was killed. */
  @Override
  protected void afterEnd(Job job) {
    Configuration conf = job.getConfiguration();
    Path staged = new Path(conf.get(MRJobConfig.MAPREDUCE_JOB_DIR));
    try {
      if (resourceManager.wasStopped(job.getJobID())) {
        staged.getFileSystem(conf).delete(staged, true);
      }
    } catch (IOException e) {
      Progress.say("Could not remove " + staged + ": " + e.getMessage());
    }
  }

  @Override
  public void close() {
    super.close();
    resourceManager.close();
    shipment.discard();
  }
}
