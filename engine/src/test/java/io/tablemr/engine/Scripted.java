package io.tablemr.engine;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** A mapper and a reducer that pass their records on, each after a step that the test supplies. */
final class Scripted {
  private static final Map<Integer, Step> STEPS = new ConcurrentHashMap<>();
  private static final AtomicInteger NUMBERS = new AtomicInteger();

  private Scripted() {}

  interface Step {
    /** Records count from 1. */
    void before(long record, TaskInputOutputContext<?, ?, LongWritable, Text> context)
        throws Exception;
  }

  static void map(Job job, Step step) {
    job.setMapperClass(ScriptedMapper.class);
    register(job, "map.step", step);
  }

  static void reduce(Job job, Step step) {
    job.setReducerClass(ScriptedReducer.class);
    register(job, "reduce.step", step);
  }

  private static void register(Job job, String key, Step step) {
    int number = NUMBERS.incrementAndGet();
    STEPS.put(number, step);
    job.getConfiguration().setInt(key, number);
  }

  private static void run(
      String key, long record, TaskInputOutputContext<?, ?, LongWritable, Text> context)
      throws IOException {
    try {
      STEPS.get(context.getConfiguration().getInt(key, 0)).before(record, context);
    } catch (IOException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  static class ScriptedMapper extends Mapper<LongWritable, Text, LongWritable, Text> {
    private long records;

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      Scripted.run("map.step", ++records, context);
      context.write(key, value);
    }
  }

  static class ScriptedReducer extends Reducer<LongWritable, Text, LongWritable, Text> {
    private long groups;

    @Override
    protected void reduce(LongWritable key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      Scripted.run("reduce.step", ++groups, context);
      super.reduce(key, values, context);
    }
  }
}
