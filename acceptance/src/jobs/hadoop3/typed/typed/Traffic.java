package typed;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SortedMapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Three jobs joined by SequenceFiles: lines, to a Writable of its own, to maps, to lines. */
public final class Traffic {
  private Traffic() {}

  public static class Flow implements Writable {
    private long upBytes;
    private int calls;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(upBytes);
      out.writeInt(calls);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      upBytes = in.readLong();
      calls = in.readInt();
    }
  }

  public static class Parse extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(" ", -1);
      context.write(new Text(fields[0]), new LongWritable(Long.parseLong(fields[1])));
    }
  }

  public static class Sum extends Reducer<Text, LongWritable, Text, Flow> {
    @Override
    protected void reduce(Text phone, Iterable<LongWritable> sizes, Context context)
        throws IOException, InterruptedException {
      Flow flow = new Flow();
      for (LongWritable size : sizes) {
        flow.upBytes += size.get();
        flow.calls++;
      }
      context.write(phone, flow);
    }
  }

  public static class ToMap extends Mapper<Text, Flow, Text, SortedMapWritable<Text>> {
    @Override
    protected void map(Text phone, Flow flow, Context context)
        throws IOException, InterruptedException {
      SortedMapWritable<Text> map = new SortedMapWritable<>();
      map.put(new Text("bytes"), new LongWritable(flow.upBytes));
      map.put(new Text("calls"), new IntWritable(flow.calls));
      context.write(phone, map);
    }
  }

  public static class Mean extends Mapper<Text, SortedMapWritable<Text>, Text, LongWritable> {
    @Override
    protected void map(Text phone, SortedMapWritable<Text> map, Context context)
        throws IOException, InterruptedException {
      long bytes = ((LongWritable) map.get(new Text("bytes"))).get();
      int calls = ((IntWritable) map.get(new Text("calls"))).get();
      context.write(phone, new LongWritable(bytes / calls));
    }
  }

  /** Arguments: the lines, the flows, the maps and the means. */
  public static void main(String[] paths) throws Exception {
    Job sum = Jobs.of(TextInputFormat.class, paths[0], SequenceFileOutputFormat.class, paths[1]);
    sum.setMapperClass(Parse.class);
    sum.setMapOutputValueClass(LongWritable.class);
    sum.setReducerClass(Sum.class);
    sum.setNumReduceTasks(3);
    sum.setOutputKeyClass(Text.class);
    sum.setOutputValueClass(Flow.class);
    SequenceFileOutputFormat.setCompressOutput(sum, true);
    SequenceFileOutputFormat.setOutputCompressorClass(sum, GzipCodec.class);
    Jobs.run(sum);

    Job maps =
        Jobs.of(SequenceFileInputFormat.class, paths[1], SequenceFileOutputFormat.class, paths[2]);
    maps.setMapperClass(ToMap.class);
    maps.setNumReduceTasks(0);
    maps.setOutputKeyClass(Text.class);
    maps.setOutputValueClass(SortedMapWritable.class);
    Jobs.run(maps);

    Job mean = Jobs.of(SequenceFileInputFormat.class, paths[2], TextOutputFormat.class, paths[3]);
    mean.setMapperClass(Mean.class);
    mean.setOutputKeyClass(Text.class);
    mean.setOutputValueClass(LongWritable.class);
    Jobs.run(mean);
  }
}
