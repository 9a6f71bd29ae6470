package io.tablemr.engine;

import io.tablemr.base.Scratch;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.ipc.ProtocolSignature;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.ClusterMetrics;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.QueueAclsInfo;
import org.apache.hadoop.mapreduce.QueueInfo;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskTrackerInfo;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.security.token.delegation.DelegationTokenIdentifier;
import org.apache.hadoop.mapreduce.v2.LogParams;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.authorize.AccessControlList;
import org.apache.hadoop.security.token.Token;

/**
 * Answers a driver's questions about its jobs. To those about the cluster it answers as Hadoop's
 * local runner does: one node, with no queues, trackers or tokens.
 */
final class LocalClient implements ClientProtocol {
  /** Lets a driver's own polling loop see a short job end at once, and keeps it from spinning. */
  private static final long STATUS_WAIT_MILLIS = 25;

  private final LocalEngine engine;

  LocalClient(LocalEngine engine) {
    this.engine = engine;
  }

  @Override
  public JobID getNewJobID() {
    return engine.newJobId();
  }

  @Override
  public JobStatus submitJob(JobID id, String stagingFolder, Credentials credentials)
      throws IOException {
    throw new IOException("The local engine takes jobs from Job.submit, not from a staging folder");
  }

  @Override
  public JobStatus getJobStatus(JobID id) throws InterruptedException {
    // Hadoop's client keeps asking after an interrupt, and would turn one here into a failure.
    if (!Thread.currentThread().isInterrupted()) {
      engine.awaitEnd(id, STATUS_WAIT_MILLIS);
    }
    Optional<LocalJob> job = engine.find(id);
    return job.isPresent() ? job.get().state().status() : null;
  }

  @Override
  public JobStatus[] getAllJobs() {
    return engine.all().stream().map(job -> job.state().status()).toArray(JobStatus[]::new);
  }

  @Override
  public Counters getJobCounters(JobID id) {
    Optional<LocalJob> job = engine.find(id);
    return job.isPresent() ? job.get().state().counters() : null;
  }

  @Override
  public void killJob(JobID id) {
    engine.find(id).ifPresent(LocalJob::kill);
  }

  @Override
  public boolean killTask(TaskAttemptID id, boolean shouldFail) {
    return false;
  }

  @Override
  public void setJobPriority(JobID id, String priority) {}

  @Override
  public TaskReport[] getTaskReports(JobID id, TaskType type) {
    return new TaskReport[0];
  }

  @Override
  public TaskCompletionEvent[] getTaskCompletionEvents(JobID id, int from, int most) {
    return TaskCompletionEvent.EMPTY_ARRAY;
  }

  @Override
  public String[] getTaskDiagnostics(TaskAttemptID id) {
    return new String[0];
  }

  /**
   * One slot of each kind: drivers size their jobs by this, and threads must not change results.
   */
  @Override
  public ClusterMetrics getClusterMetrics() {
    return new ClusterMetrics(0, 0, 0, 0, 0, 0, 1, 1, engine.all().size(), 1, 0, 0);
  }

  @Override
  public Cluster.JobTrackerStatus getJobTrackerStatus() {
    return Cluster.JobTrackerStatus.RUNNING;
  }

  @Override
  public long getTaskTrackerExpiryInterval() {
    return 0;
  }

  @Override
  public TaskTrackerInfo[] getActiveTrackers() {
    return new TaskTrackerInfo[0];
  }

  @Override
  public TaskTrackerInfo[] getBlacklistedTrackers() {
    return new TaskTrackerInfo[0];
  }

  @Override
  public String getFilesystemName() {
    return "file:///";
  }

  @Override
  public String getSystemDir() {
    return new Path(Scratch.parent().toUri()).toString();
  }

  @Override
  public String getStagingAreaDir() {
    return new Path(Scratch.newFolder("staging").toUri()).toString();
  }

  @Override
  public String getJobHistoryDir() {
    return null;
  }

  @Override
  public AccessControlList getQueueAdmins(String queue) {
    return new AccessControlList(" ");
  }

  @Override
  public QueueInfo getQueue(String queue) {
    return null;
  }

  @Override
  public QueueInfo[] getQueues() {
    return new QueueInfo[0];
  }

  @Override
  public QueueInfo[] getRootQueues() {
    return new QueueInfo[0];
  }

  @Override
  public QueueInfo[] getChildQueues(String queue) {
    return new QueueInfo[0];
  }

  @Override
  public QueueAclsInfo[] getQueueAclsForCurrentUser() {
    return new QueueAclsInfo[0];
  }

  @Override
  public Token<DelegationTokenIdentifier> getDelegationToken(Text renewer) {
    return null;
  }

  @Override
  public long renewDelegationToken(Token<DelegationTokenIdentifier> token) {
    return 0;
  }

  @Override
  public void cancelDelegationToken(Token<DelegationTokenIdentifier> token) {}

  @Override
  public LogParams getLogFileParams(JobID job, TaskAttemptID attempt) throws IOException {
    throw new IOException("Tasks of the local engine have no log files");
  }

  @Override
  public long getProtocolVersion(String protocol, long clientVersion) {
    return versionID;
  }

  @Override
  public ProtocolSignature getProtocolSignature(String protocol, long version, int methodsHash)
      throws IOException {
    return ProtocolSignature.getProtocolSignature(this, protocol, version, methodsHash);
  }
}
