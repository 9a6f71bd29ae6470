package habits;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** IN DICTIONARY OUT: replaces words by way of a file in the distributed cache. */
public class Lookup {
  /** Reads the dictionary as a local file, under its link name. */
  public static class Translate extends Mapper<Object, Text, Text, Text> {
    private final Map<String, String> dictionary = new HashMap<>();

    @Override
    protected void setup(Context context) throws IOException {
      for (String entry : Files.readAllLines(Paths.get("dictionary"))) {
        dictionary.put(entry.split("\t")[0], entry.split("\t")[1]);
      }
      @SuppressWarnings("deprecation")
      File local = new File(context.getLocalCacheFiles()[0].toUri().getPath());
      context.getCounter("cache", "bytes").increment(local.length());
    }

    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        context.write(new Text(word), new Text(dictionary.getOrDefault(word, "?")));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Drivers.job(new Configuration(), args[0], args[2]);
    job.addCacheFile(new URI(args[1] + "#dictionary"));
    job.setMapperClass(Translate.class);
    job.setNumReduceTasks(0);
    Drivers.run(job);
  }
}
