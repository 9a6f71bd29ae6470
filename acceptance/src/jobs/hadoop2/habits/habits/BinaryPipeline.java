package habits;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** IN COUNTS INDEX OUT: text to a SequenceFile, then to a MapFile and back to text. */
public class BinaryPipeline {
  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job count = Drivers.wordCount(conf, args[0], args[1]);
    count.setOutputFormatClass(SequenceFileOutputFormat.class);
    Drivers.run(count);

    Job index = fromSequenceFile(conf, args[1], args[2]);
    index.setOutputFormatClass(MapFileOutputFormat.class);
    Drivers.run(index);
    try (MapFile.Reader reader = new MapFile.Reader(new Path(args[2], "part-r-00000"), conf)) {
      System.out.println("pear=" + reader.get(new Text("pear"), new IntWritable()));
    }

    Drivers.run(fromSequenceFile(conf, args[2], args[3]));
  }

  private static Job fromSequenceFile(Configuration conf, String in, String out)
      throws IOException {
    Job job = Drivers.job(conf, in, out);
    job.setInputFormatClass(SequenceFileInputFormat.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    return job;
  }
}
