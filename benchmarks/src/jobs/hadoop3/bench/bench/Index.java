package bench;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.TreeSet;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** An inverted index: for each word of the notes, the days on which it occurs. */
public class Index extends BenchJob {
  /** Emits the day under each word. */
  public static class Postings extends Mapper<Object, Text, Text, Text> {
    private final Text word = new Text();
    private final Text day = new Text();

    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] event = fields(line);
      day.set(event[DAY]);
      StringTokenizer words = new StringTokenizer(event[NOTE]);
      while (words.hasMoreTokens()) {
        word.set(words.nextToken());
        context.write(word, day);
      }
    }
  }

  /** Lists the distinct days. */
  public static class Distinct extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text word, Iterable<Text> days, Context context)
        throws IOException, InterruptedException {
      Set<String> distinct = new HashSet<>();
      for (Text day : days) {
        distinct.add(day.toString());
      }
      context.write(word, new Text(String.join(",", new TreeSet<>(distinct))));
    }
  }

  @Override
  void define(Job job, String[] paths) {
    job.setMapperClass(Postings.class);
    job.setReducerClass(Distinct.class);
  }

  public static void main(String[] args) throws Exception {
    new Index().launch(args);
  }
}
