package io.tablemr.samples;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Joins orders ({@code id,customer,total}) to customers ({@code id,name}) in the reducer. */
public class OrderJoin extends Configured implements Tool {
  private static final String CUSTOMER = "C";
  private static final String ORDER = "O";

  /** Emits a customer's name under the customer's id. */
  public static class CustomerMapper extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(",", -1);
      context.write(new Text(fields[0]), new Text(CUSTOMER + fields[1]));
    }
  }

  /** Emits an order's id and total under the customer's id. */
  public static class OrderMapper extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(",", -1);
      context.write(new Text(fields[1]), new Text(ORDER + fields[0] + "\t" + fields[2]));
    }
  }

  /** Writes each order under its customer's name; an order with no customer is dropped. */
  public static class JoinReducer extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text customerId, Iterable<Text> tagged, Context context)
        throws IOException, InterruptedException {
      Text name = null;
      List<String> orders = new ArrayList<>();
      for (Text value : tagged) {
        String text = value.toString();
        if (text.startsWith(CUSTOMER)) {
          name = new Text(text.substring(CUSTOMER.length()));
        } else {
          orders.add(text.substring(ORDER.length()));
        }
      }
      if (name != null) {
        for (String order : orders) {
          context.write(name, new Text(order));
        }
      }
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 3) {
      System.err.println("Usage: OrderJoin [generic options] CUSTOMERS ORDERS OUT");
      return 2;
    }
    Job job = Job.getInstance(getConf(), "join orders to customers");
    job.setJarByClass(OrderJoin.class);
    MultipleInputs.addInputPath(
        job, new Path(args[0]), TextInputFormat.class, CustomerMapper.class);
    MultipleInputs.addInputPath(job, new Path(args[1]), TextInputFormat.class, OrderMapper.class);
    job.setReducerClass(JoinReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new OrderJoin(), args));
  }
}
