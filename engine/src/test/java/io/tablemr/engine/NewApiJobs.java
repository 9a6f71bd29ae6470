package io.tablemr.engine;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Parts of jobs whose output shows the order of their values. */
final class NewApiJobs {
  private NewApiJobs() {}

  static void invertedIndex(Job job) {
    job.setMapperClass(Postings.class);
    job.setReducerClass(Concatenate.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static void secondarySort(Job job) {
    job.setMapperClass(Pairs.class);
    job.setReducerClass(Concatenate.class);
    job.setPartitionerClass(ByWord.class);
    job.setGroupingComparatorClass(SameWord.class);
    job.setMapOutputKeyClass(Pair.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static class Postings extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String file = ((FileSplit) context.getInputSplit()).getPath().getName();
      for (String word : line.toString().split(" ")) {
        context.getCounter("words", word.substring(0, 1)).increment(1);
        context.write(new Text(word), new Text(file + ":" + offset));
      }
    }
  }

  /** Shows the key as it is at each value. */
  static class Concatenate extends Reducer<Object, Text, Text, Text> {
    @Override
    protected void reduce(Object key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      StringJoiner all = new StringJoiner(",");
      for (Text value : values) {
        all.add(key + "=" + value);
      }
      context.write(new Text(key.toString()), new Text(all.toString()));
    }
  }

  static class Pairs extends Mapper<LongWritable, Text, Pair, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        Pair pair = new Pair();
        pair.word = word;
        pair.rank = (int) (offset.get() % 5);
        context.write(pair, new Text(offset.toString()));
      }
    }
  }

  static class Pair implements WritableComparable<Pair> {
    String word;
    int rank;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(word);
      out.writeInt(rank);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      word = in.readUTF();
      rank = in.readInt();
    }

    @Override
    public int compareTo(Pair other) {
      int byWord = word.compareTo(other.word);
      return byWord != 0 ? byWord : Integer.compare(other.rank, rank);
    }

    @Override
    public String toString() {
      return word + "/" + rank;
    }
  }

  static class ByWord extends Partitioner<Pair, Text> {
    @Override
    public int getPartition(Pair key, Text value, int partitions) {
      return Math.floorMod(key.word.hashCode(), partitions);
    }
  }

  @SuppressWarnings("rawtypes")
  static class SameWord extends WritableComparator {
    SameWord() {
      super(Pair.class, true);
    }

    @Override
    public int compare(WritableComparable a, WritableComparable b) {
      return ((Pair) a).word.compareTo(((Pair) b).word);
    }
  }

  @SuppressWarnings("rawtypes")
  static class CaseBlind extends WritableComparator {
    CaseBlind() {
      super(Text.class, true);
    }

    @Override
    public int compare(WritableComparable a, WritableComparable b) {
      return a.toString().toLowerCase(Locale.ROOT).compareTo(b.toString().toLowerCase(Locale.ROOT));
    }
  }

  /** The common way to keep equal keys apart. */
  @SuppressWarnings("rawtypes")
  static class NeverEqual extends WritableComparator {
    NeverEqual() {
      super(Text.class, true);
    }

    @Override
    public int compare(WritableComparable a, WritableComparable b) {
      return ((Text) a).compareTo((Text) b) > 0 ? -1 : 1;
    }
  }

  static class TiesComeFirst extends Text.Comparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return super.compare(a, aStart, aLength, b, bStart, bLength) > 0 ? 1 : -1;
    }
  }
}
