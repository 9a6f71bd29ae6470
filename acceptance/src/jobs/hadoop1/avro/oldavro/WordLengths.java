package oldavro;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.mapred.AvroCollector;
import org.apache.avro.mapred.AvroJob;
import org.apache.avro.mapred.AvroMapper;
import org.apache.avro.mapred.AvroMultipleOutputs;
import org.apache.avro.mapred.AvroOutputFormat;
import org.apache.avro.mapred.AvroReducer;
import org.apache.avro.mapred.AvroUtf8InputFormat;
import org.apache.avro.mapred.Pair;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/** Avro 1.7's old API: counts words into Pairs, then reads those to total the words by length. */
public final class WordLengths {
  private static final Schema STRING = Schema.create(Schema.Type.STRING);
  private static final Schema INT = Schema.create(Schema.Type.INT);
  private static final Schema LONG = Schema.create(Schema.Type.LONG);

  private WordLengths() {}

  public static class Words extends AvroMapper<Utf8, Pair<Utf8, Long>> {
    @Override
    public void map(Utf8 line, AvroCollector<Pair<Utf8, Long>> out, Reporter reporter)
        throws IOException {
      for (String word : line.toString().split(" ", -1)) {
        out.collect(new Pair<Utf8, Long>(new Utf8(word), 1L));
      }
    }
  }

  public static class Lengths extends AvroMapper<Pair<Utf8, Long>, Pair<Integer, Long>> {
    private AvroMultipleOutputs outputs;

    @Override
    public void configure(JobConf job) {
      outputs = new AvroMultipleOutputs(job);
    }

    @Override
    public void map(
        Pair<Utf8, Long> count, AvroCollector<Pair<Integer, Long>> out, Reporter reporter)
        throws IOException {
      if (count.value() == 1) {
        outputs.collect("rare", reporter, count.key());
      }
      out.collect(new Pair<Integer, Long>(count.key().length(), count.value()));
    }

    @Override
    public void close() throws IOException {
      outputs.close();
    }
  }

  public static class Sum<K> extends AvroReducer<K, Long, Pair<K, Long>> {
    @Override
    public void reduce(
        K key, Iterable<Long> counts, AvroCollector<Pair<K, Long>> out, Reporter reporter)
        throws IOException {
      long sum = 0;
      for (long count : counts) {
        sum += count;
      }
      out.collect(new Pair<K, Long>(key, sum));
    }
  }

  /** Arguments: the lines, the words' counts and the lengths' counts. */
  public static void main(String[] paths) throws Exception {
    JobConf words = job(paths[0], STRING, paths[1], STRING);
    words.setInputFormat(AvroUtf8InputFormat.class);
    AvroJob.setMapperClass(words, Words.class);
    AvroJob.setCombinerClass(words, Sum.class);
    JobClient.runJob(words);

    JobConf lengths = job(paths[1], Pair.getPairSchema(STRING, LONG), paths[2], INT);
    AvroJob.setMapperClass(lengths, Lengths.class);
    AvroMultipleOutputs.addNamedOutput(lengths, "rare", AvroOutputFormat.class, STRING);
    JobClient.runJob(lengths);
  }

  private static JobConf job(String in, Schema input, String out, Schema outputKey) {
    JobConf job = new JobConf(WordLengths.class);
    AvroJob.setInputSchema(job, input);
    AvroJob.setOutputSchema(job, Pair.getPairSchema(outputKey, LONG));
    AvroJob.setReducerClass(job, Sum.class);
    FileInputFormat.setInputPaths(job, in);
    FileOutputFormat.setOutputPath(job, new Path(out));
    return job;
  }
}
