package bench;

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

/** Sums amounts by customer, with Avro records in and out, and Avro keys and values between. */
public class AvroSum extends BenchJob {
  static final Schema EVENT =
      SchemaBuilder.record("Event")
          .fields()
          .requiredLong("id")
          .requiredLong("customer")
          .requiredLong("day_number")
          .requiredLong("amount")
          .requiredString("note")
          .endRecord();

  static final Schema TOTAL =
      SchemaBuilder.record("Total")
          .fields()
          .requiredLong("customer")
          .requiredLong("total")
          .endRecord();

  /** Emits the amount under the customer. */
  public static class Amounts
      extends Mapper<AvroKey<GenericRecord>, NullWritable, AvroKey<Long>, AvroValue<Long>> {
    @Override
    protected void map(AvroKey<GenericRecord> event, NullWritable nothing, Context context)
        throws IOException, InterruptedException {
      context.write(
          new AvroKey<>((Long) event.datum().get("customer")),
          new AvroValue<>((Long) event.datum().get("amount")));
    }
  }

  /** Writes a record for each customer. */
  public static class Totals
      extends Reducer<AvroKey<Long>, AvroValue<Long>, AvroKey<GenericRecord>, NullWritable> {
    @Override
    protected void reduce(
        AvroKey<Long> customer, Iterable<AvroValue<Long>> amounts, Context context)
        throws IOException, InterruptedException {
      long sum = 0;
      for (AvroValue<Long> amount : amounts) {
        sum += amount.datum();
      }
      GenericRecord total = new GenericData.Record(TOTAL);
      total.put("customer", customer.datum());
      total.put("total", sum);
      context.write(new AvroKey<>(total), NullWritable.get());
    }
  }

  @Override
  void define(Job job, String[] paths) {
    job.setInputFormatClass(AvroKeyInputFormat.class);
    job.setOutputFormatClass(AvroKeyOutputFormat.class);
    job.setMapperClass(Amounts.class);
    job.setReducerClass(Totals.class);
    AvroJob.setInputKeySchema(job, EVENT);
    AvroJob.setMapOutputKeySchema(job, Schema.create(Schema.Type.LONG));
    AvroJob.setMapOutputValueSchema(job, Schema.create(Schema.Type.LONG));
    AvroJob.setOutputKeySchema(job, TOTAL);
    job.setOutputValueClass(NullWritable.class);
  }

  public static void main(String[] args) throws Exception {
    new AvroSum().launch(args);
  }
}
