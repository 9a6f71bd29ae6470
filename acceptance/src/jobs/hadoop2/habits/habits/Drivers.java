package habits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** What the drivers share. Each prints its counters, so that two runs can be compared. */
final class Drivers {
  private static final TaskCounter[] BUILT_IN = {
    TaskCounter.MAP_INPUT_RECORDS,
    TaskCounter.MAP_OUTPUT_RECORDS,
    TaskCounter.REDUCE_INPUT_GROUPS,
    TaskCounter.REDUCE_OUTPUT_RECORDS
  };

  private Drivers() {}

  /** A job that sets nothing but its paths. */
  static Job job(Configuration conf, String in, String out) throws IOException {
    Job job = Job.getInstance(conf);
    job.setJarByClass(Drivers.class);
    FileInputFormat.setInputPaths(job, in);
    FileOutputFormat.setOutputPath(job, new Path(out));
    return job;
  }

  static Job wordCount(Configuration conf, String in, String out) throws IOException {
    Job job = job(conf, in, out);
    job.setMapperClass(TokenCounterMapper.class);
    job.setCombinerClass(IntSumReducer.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    return job;
  }

  /** Runs the job, and ends the process if it fails. */
  static void run(Job job) throws Exception {
    if (!job.waitForCompletion(true)) {
      System.exit(1);
    }
    printCounters(job.getCounters());
  }

  static void printCounters(Counters counters) {
    for (TaskCounter name : BUILT_IN) {
      System.out.println(name + "=" + counters.findCounter(name).getValue());
    }
    Set<String> own = new TreeSet<>();
    for (CounterGroup group : counters) {
      if (!group.getName().startsWith("org.apache.") && !group.getName().equals("Shuffle Errors")) {
        for (Counter counter : group) {
          own.add(group.getName() + "." + counter.getName() + "=" + counter.getValue());
        }
      }
    }
    own.forEach(System.out::println);
  }

  static BufferedReader open(FileSystem fs, Path file) throws IOException {
    return new BufferedReader(new InputStreamReader(fs.open(file), UTF_8));
  }
}
