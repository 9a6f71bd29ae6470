package habits;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;

/** Lists each line's lengths by first word, longest first, with no raw comparator. */
public class SecondarySort {
  /** A word and a length. */
  public static class Key implements WritableComparable<Key> {
    String word;
    int length;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(word);
      out.writeInt(length);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      word = in.readUTF();
      length = in.readInt();
    }

    @Override
    public int compareTo(Key other) {
      throw new UnsupportedOperationException("the job's sort comparator decides");
    }
  }

  /** Words without regard to case, so that keys of different bytes fall into one group. */
  public static class Grouping extends WritableComparator {
    public Grouping() {
      super(Key.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable left, WritableComparable right) {
      return ((Key) left).word.compareToIgnoreCase(((Key) right).word);
    }
  }

  /** Within a group, the longest first. */
  public static class Order extends Grouping {
    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable left, WritableComparable right) {
      int order = super.compare(left, right);
      order = order != 0 ? order : Integer.compare(((Key) right).length, ((Key) left).length);
      return order != 0 ? order : ((Key) left).word.compareTo(((Key) right).word);
    }
  }

  /** Keeps a group together. */
  public static class ByWord extends Partitioner<Key, IntWritable> {
    @Override
    public int getPartition(Key key, IntWritable length, int reducers) {
      return Math.floorMod(key.word.toLowerCase(Locale.ROOT).hashCode(), reducers);
    }
  }

  /** Emits a key for each line. */
  public static class Measurer extends Mapper<Object, Text, Key, IntWritable> {
    private final Key key = new Key();

    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      key.word = line.toString().split(" ")[0];
      key.length = line.getLength();
      context.write(key, new IntWritable(key.length));
    }
  }

  /** Reads the key while it iterates: Hadoop refills it for each value. */
  public static class Lister extends Reducer<Key, IntWritable, Text, Text> {
    @Override
    protected void reduce(Key key, Iterable<IntWritable> lengths, Context context)
        throws IOException, InterruptedException {
      Text first = new Text(key.word);
      StringBuilder all = new StringBuilder();
      for (IntWritable length : lengths) {
        all.append(key.word).append(':').append(length).append(' ');
      }
      context.write(first, new Text(all.toString()));
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(
          new Text("end of"), new Text("" + context.getTaskAttemptID().getTaskID().getId()));
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Drivers.job(new Configuration(), args[0], args[1]);
    job.setMapperClass(Measurer.class);
    job.setReducerClass(Lister.class);
    job.setPartitionerClass(ByWord.class);
    job.setSortComparatorClass(Order.class);
    job.setGroupingComparatorClass(Grouping.class);
    job.setMapOutputKeyClass(Key.class);
    job.setMapOutputValueClass(IntWritable.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    job.setNumReduceTasks(3);
    Drivers.run(job);
  }
}
