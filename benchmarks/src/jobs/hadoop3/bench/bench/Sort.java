package bench;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Sorts whole events by their notes. */
public class Sort extends BenchJob {
  /** Emits each line under its note. */
  public static class ByNote extends Mapper<Object, Text, Text, Text> {
    private final Text note = new Text();

    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      note.set(fields(line)[NOTE]);
      context.write(note, line);
    }
  }

  /** Writes the lines alone. */
  public static class Lines extends Reducer<Text, Text, Text, NullWritable> {
    @Override
    protected void reduce(Text note, Iterable<Text> lines, Context context)
        throws IOException, InterruptedException {
      for (Text line : lines) {
        context.write(line, NullWritable.get());
      }
    }
  }

  @Override
  void define(Job job, String[] paths) {
    job.setMapperClass(ByNote.class);
    job.setReducerClass(Lines.class);
    job.setMapOutputValueClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    // More reducers would leave the output unsorted.
    job.setNumReduceTasks(1);
  }

  public static void main(String[] args) throws Exception {
    new Sort().launch(args);
  }
}
