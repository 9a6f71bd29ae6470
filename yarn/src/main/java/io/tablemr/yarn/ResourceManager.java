package io.tablemr.yarn;

import io.tablemr.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.ClientCache;
import org.apache.hadoop.mapred.ResourceMgrDelegate;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** This process's connections to YARN. */
final class ResourceManager {
  private static final long FIRST_CONTACT_MILLIS = 4_000;
  private static final long FIRST_CONTACT_WITH_STANDBY_MILLIS = 60_000;
  private static final long RETRY_MILLIS = 1_000;

  private final ClusterSettings cluster;
  private final List<ResourceMgrDelegate> connections = new ArrayList<>();
  private ResourceMgrDelegate impatient;

  ResourceManager(ClusterSettings cluster) {
    this.cluster = cluster;
  }

  ClientProtocol sharedClient() {
    return new YARNRunner(clientSettings(), impatient());
  }

  synchronized JobID newJobId() throws InterruptedException {
    try {
      return impatient().getNewJobID();
    } catch (IOException e) {
      throw new UserError(
          "Cannot reach YARN's resource manager at %s: %s. Start the cluster, or mend yarn-site.xml in %s."
              .formatted(
                  cluster.configuration().get(YarnConfiguration.RM_ADDRESS),
                  ExceptionUtils.getRootCause(e).getMessage(),
                  cluster.folder()),
          e);
    }
  }

  synchronized ClientProtocol clientOf(JobID id, Configuration job) {
    YarnConfiguration settings = clientSettings();
    ResourceMgrDelegate connection =
        new ResourceMgrDelegate(settings) {
          @Override
          public JobID getNewJobID() {
            return id;
          }

          @Override
          public ApplicationId getApplicationId() {
            return applicationOf(id);
          }
        };
    connections.add(connection);
    return new Client(job, connection, settings);
  }

  /** Returns once the application is dead. Asking its master, as Hadoop does, takes far longer. */
  void kill(JobID id) throws IOException {
    try {
      impatient().killApplication(applicationOf(id));
    } catch (YarnException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Whether YARN, not the application's master, ended it. */
  boolean wasStopped(JobID id) throws IOException {
    try {
      YarnApplicationState state =
          impatient().getApplicationReport(applicationOf(id)).getYarnApplicationState();
      return state == YarnApplicationState.KILLED || state == YarnApplicationState.FAILED;
    } catch (YarnException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  synchronized void close() {
    connections.forEach(IOUtils::closeStream);
  }

  /** Hadoop would try for a quarter of an hour, which suits only a job that is already running. */
  private synchronized ResourceMgrDelegate impatient() {
    if (impatient == null) {
      YarnConfiguration settings = clientSettings();
      settings.setLong(
          YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS,
          settings.getBoolean(YarnConfiguration.RM_HA_ENABLED, false)
              ? FIRST_CONTACT_WITH_STANDBY_MILLIS
              : FIRST_CONTACT_MILLIS);
      settings.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, RETRY_MILLIS);
      settings.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_KEY, 0);
      settings.setInt(
          CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_ON_SOCKET_TIMEOUTS_KEY, 0);
      impatient = new ResourceMgrDelegate(settings);
      connections.add(impatient);
    }
    return impatient;
  }

  private YarnConfiguration clientSettings() {
    YarnConfiguration settings = cluster.configuration();
    // tablemr publishes no timeline entities, and ships no web client to do it with.
    settings.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    if (!cluster.values().containsKey(JHAdminConfig.MR_HISTORY_ADDRESS)) {
      settings.set(JHAdminConfig.MR_HISTORY_ADDRESS, "");
    }
    return settings;
  }

  private static ApplicationId applicationOf(JobID id) {
    return TypeConverter.toYarn(id).getAppId();
  }

  /** A history server that is down must not cost a finished job its result. */
  private static final class Client extends YARNRunner {
    private final ClientCache withoutHistory;

    Client(Configuration job, ResourceMgrDelegate connection, Configuration settings) {
      super(job, connection, new ClientCache(settings, connection));
      Configuration alone = new Configuration(settings);
      alone.set(JHAdminConfig.MR_HISTORY_ADDRESS, "");
      withoutHistory = new ClientCache(alone, connection);
    }

    @Override
    public JobStatus getJobStatus(JobID id) throws IOException, InterruptedException {
      try {
        JobStatus status = super.getJobStatus(id);
        return status != null ? status : withoutHistory.getClient(id).getJobStatus(id);
      } catch (IOException e) {
        return withoutHistory.getClient(id).getJobStatus(id);
      }
    }

    @Override
    public Counters getJobCounters(JobID id) throws IOException, InterruptedException {
      try {
        return super.getJobCounters(id);
      } catch (IOException e) {
        return withoutHistory.getClient(id).getJobCounters(id);
      }
    }
  }
}
