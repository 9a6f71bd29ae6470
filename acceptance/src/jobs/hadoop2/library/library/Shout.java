package library;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** A mapper that comes in a jar of its own. */
public class Shout extends Mapper<LongWritable, Text, LongWritable, Text> {
  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    context.write(offset, new Text(line.toString().toUpperCase(Locale.ROOT)));
  }
}
