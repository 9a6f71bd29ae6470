package io.tablemr.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablemr.base.UserError;
import io.tablemr.engine.platform.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterSettingsTest {
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    Platform.start(false);
  }

  @Test
  void theSiteSaysWhereTheClusterIsAndTheJobSaysTheRest() throws IOException {
    Files.writeString(
        folder.resolve("core-site.xml"),
        """
        <configuration>
          <property><name>fs.default.name</name><value>hdfs://127.0.0.1:1</value></property>
          <property><name>dfs.replication</name><value>2</value></property>
          <property><name>mapreduce.job.queuename</name><value>site</value></property>
        </configuration>""");
    JobConf job = new JobConf(false);
    job.set("fs.defaultFS", "hdfs://127.0.0.1:2");
    job.set("mapreduce.framework.name", "local");
    job.setQueueName("mine");
    ClusterSettings cluster = new ClusterSettings(folder);
    cluster.fillIn(job);
    cluster.pointAtCluster(job);
    assertThat(job.get("fs.defaultFS")).isEqualTo("hdfs://127.0.0.1:1");
    assertThat(job.get("mapreduce.framework.name")).isEqualTo("yarn");
    assertThat(job.get("dfs.replication")).isEqualTo("2");
    assertThat(job.getQueueName()).isEqualTo("mine");
  }

  @Test
  void namesWhatIsWrongWithTheFolder() throws IOException {
    assertThatThrownBy(() -> new ClusterSettings(folder))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("has no core-site.xml");
    Files.writeString(folder.resolve("yarn-site.xml"), "<configuration><property>");
    assertThatThrownBy(() -> new ClusterSettings(folder))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("Cannot read " + folder.resolve("yarn-site.xml"));
  }
}
