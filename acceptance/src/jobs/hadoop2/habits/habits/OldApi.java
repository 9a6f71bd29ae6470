package habits;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapred.lib.MultipleInputs;
import org.apache.hadoop.mapred.lib.MultipleOutputs;
import org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
import org.apache.hadoop.mapred.lib.TokenCountMapper;

/** Jobs on the {@code mapred} API. The first argument picks one. */
public class OldApi {
  /** Tags each line with its folder and offset, and writes once more from close(). */
  public static class Tag extends MapReduceBase implements Mapper<LongWritable, Text, Text, Text> {
    private String folder;
    private OutputCollector<Text, Text> collector;

    @Override
    public void configure(JobConf conf) {
      folder = new Path(conf.get("map.input.file")).getParent().getName();
    }

    @Override
    public void map(LongWritable offset, Text line, OutputCollector<Text, Text> out, Reporter task)
        throws IOException {
      Path file = ((FileSplit) task.getInputSplit()).getPath();
      task.incrCounter("folders", folder, 1);
      collector = out;
      out.collect(new Text(folder + "/" + file.getName() + "@" + offset), line);
    }

    @Override
    public void close() throws IOException {
      collector.collect(new Text(folder), new Text("done"));
    }
  }

  /** Sends each record to a folder named by its key. */
  public static class ByKey extends MultipleTextOutputFormat<Text, Text> {
    @Override
    protected String generateFileNameForKeyValue(Text key, Text value, String part) {
      return key + "/" + part;
    }

    @Override
    protected Text generateActualKey(Text key, Text value) {
      return null;
    }
  }

  /** Writes records whose key is "errors" to the named output. */
  public static class Divert extends MapReduceBase implements Mapper<Text, Text, Text, Text> {
    private MultipleOutputs outputs;

    @Override
    public void configure(JobConf conf) {
      outputs = new MultipleOutputs(conf);
    }

    @Override
    @SuppressWarnings("unchecked")
    public void map(Text key, Text value, OutputCollector<Text, Text> out, Reporter task)
        throws IOException {
      (key.toString().equals("errors") ? outputs.getCollector("errors", task) : out)
          .collect(key, value);
    }

    @Override
    public void close() throws IOException {
      outputs.close();
    }
  }

  public static void main(String[] args) throws Exception {
    JobConf conf = new JobConf(OldApi.class);
    FileInputFormat.setInputPaths(conf, args[1]);
    FileOutputFormat.setOutputPath(conf, new Path(args[2]));
    conf.setOutputKeyClass(Text.class);
    conf.setOutputValueClass(Text.class);
    switch (args[0]) {
      case "two-inputs":
        String[] inputs = args[1].split(",");
        MultipleInputs.addInputPath(
            conf, new Path(inputs[0]), TextInputFormat.class, TokenCountMapper.class);
        MultipleInputs.addInputPath(
            conf, new Path(inputs[1]), KeyValueTextInputFormat.class, TokenCountMapper.class);
        sumCounts(conf);
        break;
      case "count":
        conf.setMapperClass(TokenCountMapper.class);
        sumCounts(conf);
        break;
      case "tag":
        conf.setMapperClass(Tag.class);
        break;
      case "by-key":
        conf.setInputFormat(KeyValueTextInputFormat.class);
        conf.setOutputFormat(ByKey.class);
        conf.setNumReduceTasks(0);
        break;
      case "divert":
        conf.setInputFormat(KeyValueTextInputFormat.class);
        conf.setMapperClass(Divert.class);
        conf.setNumReduceTasks(0);
        MultipleOutputs.addNamedOutput(
            conf, "errors", TextOutputFormat.class, Text.class, Text.class);
        break;
      default:
        throw new IllegalArgumentException("No such job: " + args[0]);
    }
    Drivers.printCounters(
        new org.apache.hadoop.mapreduce.Counters(JobClient.runJob(conf).getCounters()));
  }

  private static void sumCounts(JobConf conf) {
    conf.setCombinerClass(LongSumReducer.class);
    conf.setReducerClass(LongSumReducer.class);
    conf.setOutputValueClass(LongWritable.class);
    conf.setNumReduceTasks(2);
  }
}
