package io.tablemr.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import org.apache.avro.Schema;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.JavaSerializationComparator;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.MultithreadedMapRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.MarkableIterator;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.streaming.StreamJob;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each job must give the files and counters that it gives on Hadoop's local runner. */
class StockParityTest extends EngineHarness {
  @BeforeEach
  void input() throws IOException {
    writeInput(4, 150);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3})
  void valuesArriveInHadoopsOrder(int reducers) throws Exception {
    assertSameAsStock(
        job -> {
          NewApiJobs.invertedIndex(job);
          job.setNumReduceTasks(reducers);
        });
  }

  @Test
  void secondarySortOnObjects() throws Exception {
    assertSameAsStock(
        job -> {
          NewApiJobs.secondarySort(job);
          job.setNumReduceTasks(2);
        });
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        NewApiJobs.CaseBlind.class,
        NewApiJobs.NeverEqual.class,
        NewApiJobs.TiesComeFirst.class
      })
  void oddComparators(Class<? extends RawComparator<?>> comparator) throws Exception {
    assertSameAsStock(
        job -> {
          NewApiJobs.invertedIndex(job);
          job.setSortComparatorClass(comparator);
        });
    assertSameAsStock(
        job -> {
          oldIndex(job);
          conf(job).setOutputKeyComparatorClass(comparator);
        });
  }

  @Test
  void combinerWithItsOwnGrouping() throws Exception {
    assertSameAsStock(
        job -> {
          NewApiJobs.secondarySort(job);
          job.setCombinerClass(JoinValues.class);
          job.setCombinerKeyGroupingComparatorClass(NewApiJobs.SameWord.class);
          job.setNumReduceTasks(2);
        });
  }

  @Test
  void oldApiWithCombiner() throws Exception {
    assertSameAsStock(
        job -> {
          oldIndex(job);
          conf(job).setCombinerClass(OldConcatenate.class);
          job.setNumReduceTasks(2);
        });
  }

  @Test
  void reducerThatScribblesOnItsKeyAndSkipsValues() throws Exception {
    assertSameAsStock(
        job -> {
          NewApiJobs.invertedIndex(job);
          job.setReducerClass(Scribbler.class);
        });
  }

  @Test
  void markAndReset() throws Exception {
    assertSameAsStock(
        job -> {
          NewApiJobs.invertedIndex(job);
          job.setReducerClass(TwoPasses.class);
        });
  }

  @Test
  void chains() throws Exception {
    assertSameAsStock(
        job -> {
          Class<Text> text = Text.class;
          Configuration none = new Configuration(false);
          ChainMapper.addMapper(
              job, NewApiJobs.Postings.class, LongWritable.class, text, text, text, none);
          ChainMapper.addMapper(job, InverseMapper.class, text, text, text, text, none);
          ChainReducer.setReducer(job, NewApiJobs.Concatenate.class, text, text, text, text, none);
          ChainReducer.addMapper(job, InverseMapper.class, text, text, text, text, none);
        });
  }

  @Test
  void mappersOnSeveralThreads() throws Exception {
    assertSameAsStock(
        job -> {
          NewApiJobs.invertedIndex(job);
          job.setMapperClass(MultithreadedMapper.class);
          MultithreadedMapper.setMapperClass(job, NewApiJobs.Postings.class);
          job.setReducerClass(SortValues.class);
        });
    assertSameAsStock(
        job -> {
          oldIndex(job);
          conf(job).setMapRunnerClass(MultithreadedMapRunner.class);
          conf(job).unset("mapred.reducer.class");
          job.setReducerClass(SortValues.class);
        });
  }

  @Test
  void javaSerialization() throws Exception {
    assertSameAsStock(
        job -> {
          conf(job)
              .setStrings(
                  "io.serializations",
                  JavaSerialization.class.getName(),
                  WritableSerialization.class.getName());
          job.setMapperClass(PlainObjects.class);
          job.setSortComparatorClass(JavaSerializationComparator.class);
          job.setOutputKeyClass(String.class);
          job.setOutputValueClass(Long.class);
        });
  }

  @Test
  void tasksSeeTheirConfigurationAndWriteSideFiles() throws Exception {
    Outcome outcome =
        assertSameAsStock(
            job -> {
              job.setMapperClass(Introspective.class);
              job.setNumReduceTasks(0);
            });
    assertThat(outcome.files()).containsKeys("side-3", "by/name-m-00002");
  }

  @Test
  void avroKeysAndValues() throws Exception {
    assertSameAsStock(
        job -> {
          job.setMapperClass(AvroPairs.class);
          job.setReducerClass(AvroConcatenate.class);
          AvroJob.setMapOutputKeySchema(job, Schema.create(Schema.Type.STRING));
          AvroJob.setMapOutputValueSchema(job, Schema.create(Schema.Type.LONG));
          job.setNumReduceTasks(2);
        });
  }

  @Test
  void streaming() throws Exception {
    assertSameAsStock(
        job -> {
          JobConf conf = conf(job);
          String[] arguments = {
            "-input", conf.get(FileInputFormat.INPUT_DIR),
            "-output", conf.get(FileOutputFormat.OUTDIR),
            "-mapper", "tr ' ' '\\t'",
            "-combiner", "cat",
            "-reducer", "uniq -c",
            "-numReduceTasks", "2"
          };
          JobConf streaming = StreamJob.createJob(arguments);
          streaming.forEach(
              setting -> {
                if (!setting
                    .getKey()
                    .matches("hadoop.tmp.dir|.*staging.root.dir|.*pollinterval|.*sort.mb")) {
                  conf.set(setting.getKey(), setting.getValue());
                }
              });
        });
  }

  private static void oldIndex(Job job) {
    conf(job).setMapperClass(OldPostings.class);
    conf(job).setReducerClass(OldConcatenate.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static class OldPostings extends MapReduceBase
      implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Text, Text> {
    private String where;

    @Override
    public void configure(JobConf conf) {
      where =
          new Path(conf.get("map.input.file")).getName()
              + "+"
              + conf.get("map.input.length")
              + "#"
              + conf.get("mapred.task.partition");
    }

    @Override
    public void map(LongWritable at, Text line, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      for (String word : line.toString().split(" ")) {
        reporter.incrCounter(Thread.State.NEW, 1);
        out.collect(new Text(word), new Text(where + ":" + at));
      }
    }
  }

  static class OldConcatenate extends MapReduceBase
      implements org.apache.hadoop.mapred.Reducer<Text, Text, Text, Text> {
    @Override
    public void reduce(
        Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      StringJoiner some = new StringJoiner(",");
      for (int i = 0; i < 20 && values.hasNext(); i++) {
        some.add(values.next() + "=" + key);
      }
      out.collect(key, new Text(some.toString()));
    }
  }

  static class JoinValues extends Reducer<Object, Text, Object, Text> {
    @Override
    protected void reduce(Object key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      StringJoiner all = new StringJoiner("+");
      values.forEach(value -> all.add(value.toString()));
      context.write(key, new Text(all.toString()));
    }
  }

  static class SortValues extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      List<String> all = new ArrayList<>();
      values.forEach(value -> all.add(value.toString()));
      Collections.sort(all);
      context.write(key, new Text(all.toString()));
    }
  }

  static class Scribbler extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      int left = 9;
      for (Text value : values) {
        key.set(key + "!");
        context.write(key, value);
        if (--left == 0) {
          break;
        }
      }
    }
  }

  static class TwoPasses extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      MarkableIterator<Text> iterator = new MarkableIterator<>(values.iterator());
      StringJoiner seen = new StringJoiner(",");
      iterator.mark();
      take(iterator, 4, seen);
      iterator.reset();
      take(iterator, 6, seen);
      iterator.mark();
      take(iterator, 6, seen);
      iterator.reset();
      take(iterator, 9, seen);
      context.write(key, new Text(seen.toString()));
    }

    private static void take(Iterator<Text> values, int count, StringJoiner seen) {
      for (int i = 0; i < count && values.hasNext(); i++) {
        seen.add(values.next().toString());
      }
      seen.add("|");
    }
  }

  static class PlainObjects extends Mapper<LongWritable, Text, String, Long> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(line.toString().split(" ")[0], offset.get());
    }
  }

  static class AvroPairs extends Mapper<LongWritable, Text, AvroKey<String>, AvroValue<Long>> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(new AvroKey<>(line.toString().split(" ")[0]), new AvroValue<>(offset.get()));
    }
  }

  static class AvroConcatenate extends Reducer<AvroKey<?>, AvroValue<?>, Text, Text> {
    @Override
    protected void reduce(AvroKey<?> key, Iterable<AvroValue<?>> values, Context context)
        throws IOException, InterruptedException {
      StringJoiner all = new StringJoiner(",");
      values.forEach(value -> all.add(value.toString()));
      context.write(new Text(key.toString()), new Text(all.toString()));
    }
  }

  static class Introspective extends Mapper<LongWritable, Text, Text, Text> {
    private static final List<String> KEYS =
        List.of(
            "mapreduce.job.maps",
            "mapreduce.task.ismap",
            "mapreduce.task.partition",
            "mapreduce.job.user.name",
            "mapreduce.job.working.dir",
            "mapreduce.job.skiprecords",
            "mapreduce.input.fileinputformat.numinputfiles",
            "map.input.file");

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      long number = context.getCounter(TaskCounter.MAP_INPUT_RECORDS).getValue();
      long written =
          context
              .getCounter("org.apache.hadoop.mapred.Task$Counter", "MAP_OUTPUT_RECORDS")
              .getValue();
      context.write(new Text(number + "/" + written), line);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      Configuration conf = context.getConfiguration();
      StringJoiner seen = new StringJoiner("\n");
      KEYS.forEach(key -> seen.add(key + "=" + conf.get(key)));
      seen.add(conf.get("mapred.task.id").replaceAll("local\\d+_\\d+", "JOB"));
      seen.add("" + conf.get("mapred.task.id").equals(context.getTaskAttemptID().toString()));
      int task = context.getTaskAttemptID().getTaskID().getId();
      Path side = new Path(FileOutputFormat.getWorkOutputPath(context), "side-" + task);
      try (OutputStream out = side.getFileSystem(conf).create(side)) {
        out.write(seen.toString().getBytes(StandardCharsets.UTF_8));
      }
      MultipleOutputs<Text, Text> more = new MultipleOutputs<>(context);
      more.write(new Text("task"), new Text("" + task), "by/name");
      more.close();
    }
  }
}
