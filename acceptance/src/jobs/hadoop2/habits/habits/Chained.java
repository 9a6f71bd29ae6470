package habits;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Two mappers before the reducer, and one after it. */
public class Chained {
  /** Folds the case of each line. */
  public static class Fold extends Mapper<Object, Text, Object, Text> {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(key, new Text(line.toString().toLowerCase(Locale.ROOT)));
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Drivers.job(new Configuration(), args[0], args[1]);
    Class<Text> text = Text.class;
    Class<IntWritable> count = IntWritable.class;
    Class<LongWritable> offset = LongWritable.class;
    ChainMapper.addMapper(job, Fold.class, offset, text, offset, text, null);
    ChainMapper.addMapper(job, TokenCounterMapper.class, offset, text, text, count, null);
    ChainReducer.setReducer(job, IntSumReducer.class, text, count, text, count, null);
    ChainReducer.addMapper(job, InverseMapper.class, text, count, count, text, null);
    Drivers.run(job);
  }
}
