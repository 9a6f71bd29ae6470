package rcfile;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.RCFileInputFormat;
import org.apache.hadoop.hive.ql.io.RCFileOutputFormat;
import org.apache.hadoop.hive.serde2.columnar.BytesRefArrayWritable;
import org.apache.hadoop.hive.serde2.columnar.BytesRefWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;

/** Packs lines of two tab-separated fields into an RCFile, and unpacks that again. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    JobConf pack = job(args[0], args[1]);
    pack.setMapperClass(Pack.class);
    pack.setOutputFormat(RCFileOutputFormat.class);
    pack.setOutputValueClass(BytesRefArrayWritable.class);
    RCFileOutputFormat.setColumnNumber(pack, 2);
    JobClient.runJob(pack);

    JobConf unpack = job(args[1], args[2]);
    unpack.setMapperClass(Unpack.class);
    unpack.setInputFormat(RCFileInputFormat.class);
    unpack.setOutputKeyClass(Text.class);
    JobClient.runJob(unpack);
  }

  private static JobConf job(String input, String output) {
    JobConf job = new JobConf(Main.class);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, new Path(input));
    FileOutputFormat.setOutputPath(job, new Path(output));
    return job;
  }

  public static final class Pack extends MapReduceBase
      implements Mapper<LongWritable, Text, LongWritable, BytesRefArrayWritable> {
    @Override
    public void map(
        LongWritable key,
        Text line,
        OutputCollector<LongWritable, BytesRefArrayWritable> out,
        Reporter reporter)
        throws IOException {
      String[] fields = line.toString().split("\t", -1);
      BytesRefArrayWritable row = new BytesRefArrayWritable(fields.length);
      for (int i = 0; i < fields.length; i++) {
        row.set(i, new BytesRefWritable(fields[i].getBytes(StandardCharsets.UTF_8)));
      }
      out.collect(key, row);
    }
  }

  public static final class Unpack extends MapReduceBase
      implements Mapper<LongWritable, BytesRefArrayWritable, Text, Text> {
    @Override
    public void map(
        LongWritable key,
        BytesRefArrayWritable row,
        OutputCollector<Text, Text> out,
        Reporter reporter)
        throws IOException {
      out.collect(new Text(row.get(0).getBytesCopy()), new Text(row.get(1).getBytesCopy()));
    }
  }
}
