package io.tablemr.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.engine.shuffle.ClusterCollector;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the collector inside Hadoop's own map task, for Hadoop's own reducers. */
class ClusterCollectorTest extends EngineHarness {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void givesWhatHadoopsCollectorGives(boolean compressed) throws Exception {
    writeInput(2, 100);
    Setup stock =
        job -> {
          NewApiJobs.secondarySort(job);
          job.setNumReduceTasks(3);
          conf(job).setCompressMapOutput(compressed);
        };
    assertThat(succeed(withCollector(stock))).isEqualTo(succeed(stock));
  }

  @Test
  void mergesAndCombinesManySpills() throws Exception {
    writeInput(1, 60_000);
    Setup stock =
        job -> {
          job.setMapperClass(InverseMapper.class);
          job.setCombinerClass(LongSumReducer.class);
          job.setReducerClass(LongSumReducer.class);
          job.setOutputKeyClass(Text.class);
          job.setOutputValueClass(LongWritable.class);
          job.setNumReduceTasks(2);
          conf(job).setInt(MRJobConfig.IO_SORT_MB, 1);
        };
    Outcome ours = succeed(withCollector(stock));
    assertThat(ours.files().equals(succeed(stock).files())).isTrue();
    assertThat(ours.counters().get(TaskCounter.COMBINE_INPUT_RECORDS.name()))
        .isGreaterThan(100_000);
  }

  @Test
  void leavesEncryptedJobsToHadoop() {
    JobConf conf = new JobConf();
    ClusterCollector.configure(conf);
    assertThat(conf.get(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR)).contains("ClusterCollector");
    conf = new JobConf();
    conf.setBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, true);
    ClusterCollector.configure(conf);
    assertThat(conf.get(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR)).doesNotContain("Cluster");
  }

  /** With no collector to fall back on, so that a failure shows. */
  private static Setup withCollector(Setup setup) {
    return job -> {
      setup.apply(job);
      conf(job).set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, ClusterCollector.class.getName());
    };
  }
}
