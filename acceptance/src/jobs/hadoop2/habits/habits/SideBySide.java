package habits;

import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;

/** A B A_OUT B_OUT BOTH: two jobs at once under JobControl, and a third that waits for them. */
public class SideBySide {
  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    ControlledJob left = new ControlledJob(Drivers.wordCount(conf, args[0], args[2]), null);
    ControlledJob right = new ControlledJob(Drivers.wordCount(conf, args[1], args[3]), null);
    Job both = Drivers.wordCount(conf, args[2] + "," + args[3], args[4]);
    List<ControlledJob> jobs =
        Arrays.asList(left, right, new ControlledJob(both, Arrays.asList(left, right)));

    JobControl control = new JobControl("side by side");
    control.addJobCollection(jobs);
    Thread thread = new Thread(control);
    thread.setDaemon(true);
    thread.start();
    while (!control.allFinished()) {
      Thread.sleep(100);
    }
    control.stop();
    for (ControlledJob job : jobs) {
      System.out.println(job.getJobState());
      Drivers.printCounters(job.getJob().getCounters());
    }
  }
}
