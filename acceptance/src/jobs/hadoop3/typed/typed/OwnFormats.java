package typed;

import java.io.IOException;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyValueOutputFormat;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** Copies pairs through subclasses of the stock formats, which read and write real files. */
public final class OwnFormats {
  private OwnFormats() {}

  public static class SequenceIn extends SequenceFileInputFormat<Text, IntWritable> {}

  public static class SequenceOut extends SequenceFileOutputFormat<Text, IntWritable> {}

  public static class AvroIn extends AvroKeyInputFormat<GenericRecord> {}

  public static class AvroOut extends AvroKeyValueOutputFormat<Text, IntWritable> {}

  public static class Twice
      extends Mapper<AvroKey<GenericRecord>, NullWritable, Text, IntWritable> {
    @Override
    protected void map(AvroKey<GenericRecord> pair, NullWritable nothing, Context context)
        throws IOException, InterruptedException {
      context.write(
          new Text(pair.datum().get("key").toString()),
          new IntWritable(2 * (Integer) pair.datum().get("value")));
    }
  }

  /** Arguments: pairs, their Avro copy, and that doubled as a SequenceFile. */
  public static void main(String[] paths) throws Exception {
    run(Jobs.of(SequenceIn.class, paths[0], AvroOut.class, paths[1]));
    Job twice = Jobs.of(AvroIn.class, paths[1], SequenceOut.class, paths[2]);
    twice.setMapperClass(Twice.class);
    run(twice);
  }

  private static void run(Job job) throws Exception {
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    Jobs.run(job);
  }
}
