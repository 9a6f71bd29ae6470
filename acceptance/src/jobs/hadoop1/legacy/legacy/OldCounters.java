package legacy;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.LongSumReducer;

/** Counts words on the {@code mapred} API, and reads counters by their Hadoop 1 signatures. */
public class OldCounters extends MapReduceBase implements Mapper<Object, Text, Text, LongWritable> {
  enum Seen {
    WORDS
  }

  @Override
  public void map(Object key, Text line, OutputCollector<Text, LongWritable> out, Reporter task)
      throws IOException {
    task.getCounter("seen", "lines").increment(1);
    for (String word : line.toString().split(" ")) {
      task.incrCounter(Seen.WORDS, 1);
      out.collect(new Text(word), new LongWritable(1));
    }
  }

  public static void main(String[] args) throws Exception {
    JobConf conf = new JobConf(OldCounters.class);
    conf.setMapperClass(OldCounters.class);
    conf.setReducerClass(LongSumReducer.class);
    conf.setOutputKeyClass(Text.class);
    conf.setOutputValueClass(LongWritable.class);
    FileInputFormat.setInputPaths(conf, args[0]);
    FileOutputFormat.setOutputPath(conf, new Path(args[1]));
    Counters counters = JobClient.runJob(conf).getCounters();
    System.out.println("words " + counters.findCounter(Seen.WORDS).getValue());
    System.out.println("lines " + counters.findCounter("seen", "lines").getCounter());
    System.out.println("lines " + counters.getGroup("seen").getCounter("lines"));
  }
}
