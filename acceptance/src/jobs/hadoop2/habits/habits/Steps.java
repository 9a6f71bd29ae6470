package habits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** A driver with no Tool. Each argument is a step, such as "delete out" or "count in out". */
public final class Steps {
  private static final Configuration CONF = new Configuration();

  private Steps() {}

  /** Leaves a file beside the job's output, which holds that folder's name. */
  public static class Noting extends IntSumReducer<Text> {
    @Override
    protected void cleanup(Context context) throws IOException {
      Path output = FileOutputFormat.getOutputPath(context);
      FileSystem fs = output.getFileSystem(context.getConfiguration());
      try (OutputStream out = fs.create(output.suffix(".note"))) {
        out.write((output.getName() + "\n").getBytes(UTF_8));
      }
    }
  }

  public static void main(String[] steps) throws Exception {
    for (String step : steps) {
      String[] words = step.split(" ");
      if (!runDriverStep(words)) {
        Path path = new Path(words[1]);
        boolean askDefault = CONF.getBoolean("steps.default.fs", false);
        runFileStep(words, askDefault ? FileSystem.get(CONF) : path.getFileSystem(CONF), path);
      }
    }
  }

  private static boolean runDriverStep(String[] words) throws Exception {
    switch (words[0]) {
      case "set":
        CONF.set(words[1], words[2]);
        return true;
      case "count":
        return await(Drivers.wordCount(CONF, words[1], words[2]));
      case "copy":
        Job copy = Drivers.job(CONF, words[1], words[2]);
        copy.setMapperClass(Mappers.Fragile.class);
        copy.setOutputKeyClass(Text.class);
        copy.setOutputValueClass(NullWritable.class);
        copy.setNumReduceTasks(0);
        return await(copy);
      case "count-with-note":
        Job noting = Drivers.wordCount(CONF, words[1], words[2]);
        noting.setReducerClass(Noting.class);
        return await(noting);
      case "count-with-absent-jar":
        Job job = Drivers.wordCount(CONF, words[1], words[2]);
        job.setJar("/no/such/folder/wc.jar");
        return await(job);
      case "submit":
        Job running = Drivers.wordCount(CONF, words[1], words[2]);
        running.submit();
        while (!running.isComplete()) {
          Thread.sleep(10);
        }
        System.out.println(running.isSuccessful());
        return true;
      case "java-io":
        new FileInputStream(words[1]).close();
        return true;
      case "log-to":
        System.setOut(new PrintStream(words[1], "UTF-8"));
        System.setErr(System.out);
        return true;
      case "exit":
        System.exit(Integer.parseInt(words[1]));
        return true;
      case "halt":
        Runtime.getRuntime().halt(0);
        return true;
      default:
        return false;
    }
  }

  private static boolean await(Job job) throws Exception {
    if (!job.waitForCompletion(false)) {
      System.exit(1);
    }
    return true;
  }

  private static void runFileStep(String[] words, FileSystem fs, Path path) throws IOException {
    switch (words[0]) {
      case "exists":
        System.out.println(fs.exists(path));
        break;
      case "exists-without-defaults":
        System.out.println(path.getFileSystem(new Configuration(false)).exists(path));
        break;
      case "exists-in-context":
        System.out.println(FileContext.getFileContext(CONF).util().exists(path));
        break;
      case "delete":
        fs.delete(path, true);
        break;
      case "clear":
        if (fs.exists(path)) {
          fs.delete(path, true);
        }
        break;
      case "rename":
        System.out.println(fs.rename(path, new Path(words[2])));
        break;
      case "put":
        fs.copyFromLocalFile(new Path(words[2]), path);
        break;
      case "write":
        try (OutputStream out = fs.create(path)) {
          out.write((words[2] + "\n").getBytes(UTF_8));
        }
        break;
      case "cat":
        for (FileStatus file : sorted(fs.globStatus(path))) {
          IOUtils.copyBytes(fs.open(file.getPath()), System.out, CONF, false);
        }
        break;
      case "open":
        IOUtils.copyBytes(fs.open(path), System.out, CONF, false);
        break;
      case "open-and-close":
        IOUtils.copyBytes(fs.open(path), System.out, CONF);
        break;
      case "list":
        describe(fs.listStatus(path));
        break;
      case "glob":
        describe(fs.globStatus(path));
        break;
      case "size":
        System.out.println(fs.getContentSummary(path).getLength());
        break;
      case "get":
        fs.copyToLocalFile(path, new Path(words[2]));
        break;
      case "mkdirs":
        System.out.println(fs.mkdirs(path));
        break;
      case "cast":
        System.out.println(((DistributedFileSystem) fs).getDataNodeStats().length);
        break;
      default:
        throw new IllegalArgumentException("No such step: " + words[0]);
    }
  }

  private static void describe(FileStatus[] files) {
    for (FileStatus file : sorted(files)) {
      String name = file.getPath().getName();
      if (!name.startsWith("_")) {
        System.out.println(name + (file.isDirectory() ? "/" : " " + file.getLen()));
      }
    }
  }

  private static FileStatus[] sorted(FileStatus[] files) {
    Arrays.sort(files);
    return files;
  }
}
