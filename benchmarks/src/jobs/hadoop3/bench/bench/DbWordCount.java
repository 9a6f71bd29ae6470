package bench;

import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.db.DBConfiguration;
import org.apache.hadoop.mapreduce.lib.db.DBInputFormat;
import org.apache.hadoop.mapreduce.lib.db.DBOutputFormat;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** URL IN OUT: WordCount as it must be rewritten to reach PostgreSQL with stock Hadoop. */
public class DbWordCount extends Configured implements Tool {
  /** A line on the way in; a word and its count on the way out. */
  public static class Row implements DBWritable {
    private String text;
    private long count;

    @Override
    public void readFields(ResultSet row) throws SQLException {
      text = row.getString(1);
    }

    @Override
    public void write(PreparedStatement insert) throws SQLException {
      insert.setString(1, text);
      insert.setLong(2, count);
    }
  }

  /** Emits each word. */
  public static class Words extends Mapper<Object, Row, Text, IntWritable> {
    private final IntWritable one = new IntWritable(1);
    private final Text word = new Text();

    @Override
    protected void map(Object number, Row line, Context context)
        throws IOException, InterruptedException {
      StringTokenizer words = new StringTokenizer(line.text);
      while (words.hasMoreTokens()) {
        word.set(words.nextToken());
        context.write(word, one);
      }
    }
  }

  /** Writes each total as a row. */
  public static class Totals extends Reducer<Text, IntWritable, Row, NullWritable> {
    @Override
    protected void reduce(Text word, Iterable<IntWritable> counts, Context context)
        throws IOException, InterruptedException {
      Row row = new Row();
      row.text = word.toString();
      for (IntWritable count : counts) {
        row.count += count.get();
      }
      context.write(row, NullWritable.get());
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    // With no ORDER BY, which would cost a sort, OFFSET is right only if scans all start alike.
    String url =
        args[0]
            + (args[0].contains("?") ? "&" : "?")
            + "reWriteBatchedInserts=true&defaultRowFetchSize=10000"
            + "&options=-c%20synchronize_seqscans=off%20-c%20max_parallel_workers_per_gather=0";
    DBConfiguration.configureDB(getConf(), "org.postgresql.Driver", url);
    getConf().setInt("mapreduce.job.maps", Runtime.getRuntime().availableProcessors());
    Job job = Job.getInstance(getConf());
    DBInputFormat.setInput(job, Row.class, args[1], null, null, "line");
    DBOutputFormat.setOutput(job, args[2], 2);
    job.setMapperClass(Words.class);
    job.setCombinerClass(IntSumReducer.class);
    job.setReducerClass(Totals.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(IntWritable.class);
    return job.waitForCompletion(false) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new DbWordCount(), args));
  }
}
