package slow;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Copies lines, pausing at each. With no arguments, the driver hangs, and so does its exit. */
public final class SlowCopy {
  private SlowCopy() {}

  public static void main(String[] args) throws Exception {
    if (args.length == 0) {
      Runtime.getRuntime().addShutdownHook(new Thread(SlowCopy::hang));
      System.err.println("hanging");
      hang();
    }
    Job job = Job.getInstance();
    job.getConfiguration().setInt("pause", Integer.parseInt(args[2]));
    job.setJarByClass(SlowCopy.class);
    job.setMapperClass(Copy.class);
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    Path output = new Path(args[1]);
    output.getFileSystem(job.getConfiguration()).delete(output, true);
    FileOutputFormat.setOutputPath(job, output);
    System.exit(job.waitForCompletion(false) ? 0 : 7);
  }

  private static void hang() {
    while (true) {
      pause(1000);
    }
  }

  private static void pause(int millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      System.err.println("interrupted");
    }
  }

  public static final class Copy extends Mapper<LongWritable, Text, Text, NullWritable> {
    @Override
    protected void setup(Context context) {
      System.err.println("copying " + context.getConfiguration().get("greeting", "quietly"));
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      pause(context.getConfiguration().getInt("pause", 0));
      context.write(line, NullWritable.get());
    }
  }
}
