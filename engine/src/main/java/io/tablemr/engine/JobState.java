package io.tablemr.engine;

import io.tablemr.base.Scratch;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.JobStatus;
import org.apache.hadoop.mapreduce.Counters;

/** What a driver can ask about a job. It outlives the job, so it holds nothing large. */
final class JobState {
  private final JobID id;
  private final String user;
  private final String name;
  private final long startMillis;
  private final Counters counters = new Counters();
  private final CountDownLatch ended = new CountDownLatch(1);
  private Phase maps;
  private Phase reduces;
  private volatile JobStatus last;

  JobState(JobID id, JobConf conf, long startMillis) {
    this.id = id;
    this.user = conf.getUser();
    this.name = conf.getJobName();
    this.startMillis = startMillis;
  }

  synchronized void watch(Phase mapPhase, Phase reducePhase) {
    maps = mapPhase;
    reduces = reducePhase;
  }

  synchronized JobStatus status() {
    return last != null ? last : new Status(this, JobStatus.RUNNING, 0);
  }

  synchronized void add(Counters ofTask) {
    counters.incrAllCounters(ofTask);
  }

  /** A copy of the counters of the tasks that have succeeded. */
  synchronized Counters counters() {
    return new Counters(counters);
  }

  synchronized void end(int runState, String failureInfo) {
    JobStatus status = new Status(this, runState, System.currentTimeMillis());
    status.setFailureInfo(failureInfo);
    last = status;
    watch(null, null);
    ended.countDown();
  }

  boolean awaitEnd(long millis) throws InterruptedException {
    return ended.await(millis, TimeUnit.MILLISECONDS);
  }

  void awaitEndUninterruptibly() {
    boolean interrupted = false;
    while (ended.getCount() > 0) {
      try {
        ended.await();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Hadoop lets only subclasses set the times. */
  private static final class Status extends JobStatus {
    Status(JobState job, int runState, long finishMillis) {
      super(
          job.id,
          job.maps == null ? 0 : (float) job.maps.fraction(),
          job.reduces == null ? 0 : (float) job.reduces.fraction(),
          finishMillis == 0 ? 0 : 1,
          runState,
          job.user,
          job.name,
          // No such file is written, but Hadoop's client wants a name that it can try.
          Scratch.parent().resolve(job.id + ".xml").toString(),
          "");
      setSetupProgress(1);
      setStartTime(job.startMillis);
      setFinishTime(finishMillis);
    }
  }
}
