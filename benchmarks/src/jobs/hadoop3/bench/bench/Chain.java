package bench;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Ten WordCounts, each on the output of the one before. */
public class Chain extends BenchJob {
  private static final int JOBS = 10;

  @Override
  void define(Job job, String[] paths) {
    OwnFormatCount.countWords(job);
  }

  @Override
  public int run(String[] paths) throws Exception {
    Path temporary = new Path("chain-steps");
    String in = paths[0];
    for (int step = 1; step <= JOBS; step++) {
      String out = step == JOBS ? paths[1] : temporary + "/" + step;
      if (super.run(new String[] {in, out}) != 0) {
        return 1;
      }
      in = out;
    }
    temporary.getFileSystem(getConf()).delete(temporary, true);
    return 0;
  }

  public static void main(String[] args) throws Exception {
    new Chain().launch(args);
  }
}
