package cluster;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Sums Avro records of a word and a number, by word. */
public class AvroTotals {
  private static final Schema PAIR =
      SchemaBuilder.record("Pair").fields().requiredString("word").requiredLong("n").endRecord();

  public static class Split
      extends Mapper<AvroKey<GenericRecord>, NullWritable, AvroKey<Object>, AvroValue<Object>> {
    @Override
    protected void map(AvroKey<GenericRecord> pair, NullWritable none, Context context)
        throws IOException, InterruptedException {
      GenericRecord fields = pair.datum();
      context.write(new AvroKey<>(fields.get("word")), new AvroValue<>(fields.get("n")));
    }
  }

  public static class Sum
      extends Reducer<AvroKey<Object>, AvroValue<Long>, AvroKey<GenericRecord>, NullWritable> {
    @Override
    protected void reduce(AvroKey<Object> word, Iterable<AvroValue<Long>> numbers, Context context)
        throws IOException, InterruptedException {
      long total = 0;
      for (AvroValue<Long> number : numbers) {
        total += number.datum();
      }
      GenericRecord pair = new GenericData.Record(PAIR);
      pair.put("word", word.datum());
      pair.put("n", total);
      context.write(new AvroKey<>(pair), NullWritable.get());
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Counting.job(args);
    job.setMapperClass(Split.class);
    job.setReducerClass(Sum.class);
    job.setInputFormatClass(AvroKeyInputFormat.class);
    job.setOutputFormatClass(AvroKeyOutputFormat.class);
    job.setOutputValueClass(NullWritable.class);
    AvroJob.setInputKeySchema(job, PAIR);
    AvroJob.setMapOutputKeySchema(job, Schema.create(Schema.Type.STRING));
    AvroJob.setMapOutputValueSchema(job, Schema.create(Schema.Type.LONG));
    AvroJob.setOutputKeySchema(job, PAIR);
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
