package habits;

import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Hadoop's default job, which passes offsets and lines on. Options make it any other. */
public class Plain extends Configured implements Tool {
  @Override
  public int run(String[] args) throws Exception {
    Drivers.run(Drivers.job(getConf(), args[0], args[1]));
    return 0;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new Plain(), args));
  }
}
