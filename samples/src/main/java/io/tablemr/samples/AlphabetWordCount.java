package io.tablemr.samples;

import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** WordCount with a partitioner set in code. Usage: {@code AlphabetWordCount IN OUT}. */
public class AlphabetWordCount extends Configured implements Tool {
  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 2) {
      System.err.println("Usage: AlphabetWordCount [generic options] IN OUT");
      return 2;
    }
    Job job = WordCount.newJob(getConf(), args[0], args[1]);
    job.setPartitionerClass(AlphabetPartitioner.class);
    job.setNumReduceTasks(2);
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new AlphabetWordCount(), args));
  }
}
