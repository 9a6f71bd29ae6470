package habits;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Jobs that count on having a process to themselves. */
public final class Statics {
  private Statics() {}

  /** Builds each key in one static buffer. */
  public static class Scratch extends Mapper<Object, Text, Text, IntWritable> {
    private static final StringBuilder BUFFER = new StringBuilder();
    private static final Text WORD = new Text();

    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        BUFFER.setLength(0);
        Thread.yield();
        WORD.set(BUFFER.append(word).reverse().toString());
        context.write(WORD, new IntWritable(1));
      }
    }

    public static void main(String[] args) throws Exception {
      Job job = Count.fromArguments(args);
      job.setMapperClass(Scratch.class);
      Drivers.run(job);
    }
  }

  /** Counts only the words that the driver put in a static set. */
  public static class Wanted extends Mapper<Object, Text, Text, IntWritable> {
    private static final Set<String> WORDS = new HashSet<>();

    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        if (WORDS.contains(word)) {
          context.write(new Text(word), new IntWritable(1));
        }
      }
    }

    public static void main(String[] args) throws Exception {
      Job job = Count.fromArguments(args);
      WORDS.addAll(job.getConfiguration().getStringCollection("wanted"));
      job.getConfiguration().unset("wanted");
      job.setMapperClass(Wanted.class);
      Drivers.run(job);
    }
  }
}
