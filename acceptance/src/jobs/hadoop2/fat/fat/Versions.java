package fat;

import com.fasterxml.jackson.core.JsonFactory;
import com.google.common.base.Objects;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.VersionInfo;

/** Shows whose libraries its tasks get, when the jar carries old ones. */
public class Versions {
  /** Calls a method that Guava has since removed. */
  public static class Describe extends Mapper<Object, Text, Text, Text> {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      String byOldGuava = Objects.toStringHelper("Line").add("text", line).toString();
      context.write(new Text(byOldGuava), new Text("Jackson " + new JsonFactory().version()));
    }
  }

  public static void main(String[] args) throws Exception {
    System.out.println("Hadoop " + VersionInfo.getVersion());
    Job job = Job.getInstance();
    job.setJarByClass(Versions.class);
    job.setMapperClass(Describe.class);
    job.setOutputKeyClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
