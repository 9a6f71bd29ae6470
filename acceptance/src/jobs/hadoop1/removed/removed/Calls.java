package removed;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/** Uses what Hadoop 1 had and Hadoop 3 lacks. */
public class Calls {
  static class Quiet extends TaskAttemptContext {
    Quiet(Configuration conf) {
      super(conf, new TaskAttemptID());
    }

    @Override
    public int getNumReduceTasks() {
      return super.getNumReduceTasks() + conf.getInt("more", 0);
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.setInt("more", 2);
    JobContext context = args.length > 0 ? new JobContext(conf, new JobID()) : new Quiet(conf);
    System.out.println("reducers " + context.getNumReduceTasks());

    Counters total = new Counters();
    Counters part = new Counters();
    part.findCounter("g", "c").increment(4);
    total.incrAllCounters(part);
    total.getGroup("g").incrAllCounters(part.getGroup("g"));
    System.out.println(total.getGroupNames() + " " + total.findCounter("g", "c").getValue());

    FileSystem fs = FileSystem.get(conf);
    for (String name : new String[] {"b", "a"}) {
      FSDataOutputStream out = fs.create(new Path("parts", name));
      out.writeBytes(name);
      out.sync();
      out.close();
    }
    FileUtil.copyMerge(fs, new Path("parts"), fs, new Path("merged"), true, conf, ";");
  }
}
