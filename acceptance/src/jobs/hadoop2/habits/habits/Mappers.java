package habits;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.commons.lang.StringUtils;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.log4j.Logger;

/** Small mappers, each with one habit, for {@link Plain}. */
public final class Mappers {
  private Mappers() {}

  /** Writes the line as a key, with a NullWritable. */
  public static class Copy extends Mapper<Object, Text, Text, NullWritable> {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(line, NullWritable.get());
    }
  }

  /** Leaves out the key or the value, in each of four ways in turn. */
  public static class Nulls extends Mapper<Object, Text, Writable, Writable> {
    private int turn;

    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      Writable nothing = turn % 2 == 0 ? null : NullWritable.get();
      if (turn++ % 4 < 2) {
        context.write(line, nothing);
      } else {
        context.write(nothing, line);
      }
    }
  }

  /** Writes nothing until cleanup: then its first line, and how many it saw. */
  public static class Tally extends Mapper<Object, Text, Text, Text> {
    private String first;
    private int lines;

    @Override
    protected void map(Object key, Text line, Context context) {
      if (lines++ == 0) {
        first = line.toString();
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(new Text("from " + first), new Text(lines + " lines"));
    }
  }

  /** Skips the line at offset 0. */
  public static class SkipFirst extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (offset.get() == 0) {
        context.getCounter("lines", "skipped").increment(1);
      } else {
        context.write(line, new Text("kept"));
      }
    }
  }

  /** Counts its tasks, and passes offsets and lines on. */
  public static class CountTasks extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void setup(Context context) {
      context.getCounter("tasks", "map").increment(1);
    }
  }

  /** Tags each line with the folder and file that it came from. */
  public static class ByFile extends Mapper<Object, Text, Text, Text> {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      Path file = ((FileSplit) context.getInputSplit()).getPath();
      context.write(new Text(file.getParent().getName() + "/" + file.getName() + " " + line), line);
    }
  }

  /** Throws at the line "poison", after writing those before it. */
  public static class Fragile extends Copy {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      if (line.toString().equals("poison")) {
        throw new IllegalStateException("cannot digest this line");
      }
      super.map(key, line, context);
    }
  }

  /** Throws at its fourth line, on its first attempt only. */
  public static class Flaky extends Copy {
    private int lines;

    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      if (++lines == 4 && context.getTaskAttemptID().getId() == 0) {
        throw new IOException("a passing fault");
      }
      super.map(key, line, context);
    }
  }

  /** Appends the first line of each local file named in "local.files". */
  public static class ReadsLocalFiles extends Mapper<Object, Text, Text, Text> {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      for (String name : context.getConfiguration().getStrings("local.files")) {
        context.write(line, new Text(Files.readAllLines(Paths.get(name)).get(0)));
      }
    }
  }

  /** Uses libraries that Hadoop 2 put on every job's class path. */
  public static class Borrower extends Mapper<Object, Text, Text, Text> {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      Logger.getLogger(Borrower.class).debug(line);
      LogFactory.getLog(Borrower.class).debug(line);
      for (String word : Splitter.on(' ').split(line.toString())) {
        context.write(new Text(word), new Text(StringUtils.capitalize(word)));
      }
    }
  }

  /** Writes an object whose class has a toString. */
  public static class Describes extends Mapper<Object, Text, Text, Measure> {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(line, new Measure.Printable(line.getLength()));
    }
  }

  /** Writes an object whose class has none. */
  public static class Mumbles extends Mapper<Object, Text, Text, Measure> {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(line, new Measure(line.getLength()));
    }
  }

  /** Opens the path in "side.path" itself, and appends its first line to each record. */
  public static class OpensSideFile extends Mapper<Object, Text, Text, Text> {
    private final Text side = new Text();

    @Override
    protected void setup(Context context) throws IOException {
      Path file = new Path(context.getConfiguration().get("side.path"));
      try (BufferedReader in = Drivers.open(file.getFileSystem(context.getConfiguration()), file)) {
        side.set(in.readLine());
      }
    }

    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(line, side);
    }
  }

  /** Reads its offsets from the context, in a run method of its own. */
  public static class OwnLoop extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      while (context.nextKeyValue()) {
        context.write(context.getCurrentKey(), context.getCurrentValue());
      }
    }
  }
}
