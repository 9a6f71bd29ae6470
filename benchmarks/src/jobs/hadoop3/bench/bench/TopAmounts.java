package bench;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;

/** Each customer's three largest amounts, by a secondary sort with no raw comparator. */
public class TopAmounts extends BenchJob {
  /** Sorts by customer, and then by falling amount. */
  public static class Key implements WritableComparable<Key> {
    private final Text customer = new Text();
    private long amount;

    @Override
    public void write(DataOutput out) throws IOException {
      customer.write(out);
      out.writeLong(amount);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      customer.readFields(in);
      amount = in.readLong();
    }

    @Override
    public int compareTo(Key other) {
      int order = customer.compareTo(other.customer);
      return order != 0 ? order : Long.compare(other.amount, amount);
    }
  }

  /** Groups by customer. */
  public static class SameCustomer extends WritableComparator {
    public SameCustomer() {
      super(Key.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable left, WritableComparable right) {
      return ((Key) left).customer.compareTo(((Key) right).customer);
    }
  }

  /** Partitions by customer. */
  public static class ByCustomer extends Partitioner<Key, LongWritable> {
    @Override
    public int getPartition(Key key, LongWritable amount, int reducers) {
      return Math.floorMod(key.customer.hashCode(), reducers);
    }
  }

  /** Emits a key for each event. */
  public static class Keys extends Mapper<Object, Text, Key, LongWritable> {
    private final Key key = new Key();
    private final LongWritable amount = new LongWritable();

    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] event = fields(line);
      key.customer.set(event[CUSTOMER]);
      key.amount = Long.parseLong(event[AMOUNT]);
      amount.set(key.amount);
      context.write(key, amount);
    }
  }

  /** Lists the first three amounts. */
  public static class FirstThree extends Reducer<Key, LongWritable, Text, Text> {
    @Override
    protected void reduce(Key key, Iterable<LongWritable> amounts, Context context)
        throws IOException, InterruptedException {
      List<Long> top = new ArrayList<>();
      for (LongWritable amount : amounts) {
        if (top.size() < 3) {
          top.add(amount.get());
        }
      }
      context.write(key.customer, new Text(top.toString()));
    }
  }

  @Override
  void define(Job job, String[] paths) {
    job.setMapperClass(Keys.class);
    job.setReducerClass(FirstThree.class);
    job.setPartitionerClass(ByCustomer.class);
    job.setGroupingComparatorClass(SameCustomer.class);
    job.setMapOutputKeyClass(Key.class);
    job.setMapOutputValueClass(LongWritable.class);
  }

  public static void main(String[] args) throws Exception {
    new TopAmounts().launch(args);
  }
}
