package typed;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.avro.mapreduce.AvroKeyValueOutputFormat;
import org.apache.avro.mapreduce.AvroMultipleOutputs;
import org.apache.avro.reflect.ReflectData;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Reads records with no reader schema, and writes three kinds of Avro output. */
public final class SplitSales {
  private static final Schema STRING = Schema.create(Schema.Type.STRING);
  private static final Schema INT = Schema.create(Schema.Type.INT);

  private SplitSales() {}

  public static class Shop {
    String shop;
    List<Integer> amounts;
  }

  public static class ByShop
      extends Mapper<AvroKey<GenericRecord>, NullWritable, AvroKey<String>, AvroValue<Integer>> {
    @Override
    protected void map(AvroKey<GenericRecord> sale, NullWritable nothing, Context context)
        throws IOException, InterruptedException {
      context.write(
          new AvroKey<>(sale.datum().get(0).toString()),
          new AvroValue<>((Integer) sale.datum().get(1)));
    }
  }

  public static class Fan
      extends Reducer<AvroKey<CharSequence>, AvroValue<Integer>, AvroKey<Shop>, NullWritable> {
    private AvroMultipleOutputs outputs;

    @Override
    protected void setup(Context context) {
      outputs = new AvroMultipleOutputs(context);
    }

    @Override
    protected void reduce(
        AvroKey<CharSequence> name, Iterable<AvroValue<Integer>> amounts, Context context)
        throws IOException, InterruptedException {
      IntStream.Builder all = IntStream.builder();
      amounts.forEach(amount -> all.add(amount.datum()));
      Shop shop = new Shop();
      shop.shop = name.datum().toString();
      shop.amounts = all.build().sorted().boxed().toList();
      context.write(new AvroKey<>(shop), NullWritable.get());
      outputs.write("totals", name, new AvroValue<>(shop.amounts.stream().reduce(0, Integer::sum)));
      outputs.write("names", name);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }

  /** Reads the reflected class back. Only the mapper's declaration names it. */
  public static class Sizes extends Mapper<AvroKey<Shop>, NullWritable, String, Integer> {
    @Override
    protected void map(AvroKey<Shop> shop, NullWritable nothing, Context context)
        throws IOException, InterruptedException {
      context.write(shop.datum().shop, shop.datum().amounts.size());
    }

    public static void main(String[] paths) throws Exception {
      Job job = Jobs.of(AvroKeyInputFormat.class, paths[0], TextOutputFormat.class, paths[1]);
      job.setMapperClass(Sizes.class);
      job.setNumReduceTasks(0);
      Jobs.run(job);
    }
  }

  public static void main(String[] paths) throws Exception {
    Job job = Jobs.of(AvroKeyInputFormat.class, paths[0], AvroKeyOutputFormat.class, paths[1]);
    job.setMapperClass(ByShop.class);
    AvroJob.setMapOutputKeySchema(job, STRING);
    AvroJob.setMapOutputValueSchema(job, INT);
    job.setReducerClass(Fan.class);
    AvroJob.setOutputKeySchema(job, ReflectData.get().getSchema(Shop.class));
    AvroMultipleOutputs.addNamedOutput(job, "totals", AvroKeyValueOutputFormat.class, STRING, INT);
    AvroMultipleOutputs.addNamedOutput(job, "names", AvroKeyOutputFormat.class, STRING);
    Jobs.run(job);
  }
}
