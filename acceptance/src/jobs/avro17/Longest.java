package visits;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.codehaus.jackson.node.IntNode;

/** Shuffles classes that Avro 1.7 generated, and uses its Jackson 1 methods. */
public class Longest {
  public static class Parse extends Mapper<Object, Text, AvroKey<Visit>, AvroValue<Visit>> {
    private static final Text PAGE = new Text();

    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      PAGE.set(line);
      Visit visit =
          Visit.newBuilder()
              .setPage(PAGE.toString())
              .setDevice(Device.DESK)
              .setTag(new Tag(new byte[] {1, 2}))
              .build();
      context.write(new AvroKey<>(visit), new AvroValue<>(Visit.newBuilder(visit).build()));
    }
  }

  public static class Sum extends Reducer<AvroKey<Visit>, AvroValue<Visit>, Text, NullWritable> {
    @Override
    protected void reduce(AvroKey<Visit> key, Iterable<AvroValue<Visit>> visits, Context context)
        throws IOException, InterruptedException {
      int seconds = 0;
      for (AvroValue<Visit> visit : visits) {
        seconds += visit.datum().getSeconds();
      }
      Visit first = key.datum();
      String line = first.getPage() + " " + first.getDevice() + " " + first.getTag().bytes()[1];
      context.write(new Text(line + " " + seconds), NullWritable.get());
    }
  }

  public static void main(String[] args) throws Exception {
    Schema number = Schema.create(Schema.Type.INT);
    Schema.Field.Order order = Schema.Field.Order.IGNORE;
    System.out.println(new Schema.Field("n", number, null, new IntNode(3), order).defaultValue());
    System.out.println(new Schema.Field("n", number, null, null).defaultValue());
    Job job = new Job();
    job.setMapperClass(Parse.class);
    job.setReducerClass(Sum.class);
    AvroJob.setMapOutputKeySchema(job, Visit.getClassSchema());
    AvroJob.setMapOutputValueSchema(job, Visit.getClassSchema());
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
