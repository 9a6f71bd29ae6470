package io.tablemr.samples;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Finds each year's warmest reading in fixed-width NCDC weather records, and writes it as a generic
 * Avro record. With no arguments it uses the paths of the Windows machine that it stands for.
 */
public final class MaxTemperature {
  private static final Schema READING =
      SchemaBuilder.record("Reading")
          .fields()
          .requiredInt("year")
          .requiredInt("temperature")
          .requiredString("stationId")
          .endRecord();

  private MaxTemperature() {}

  /** Keys each trustworthy reading by its year. Temperatures are in tenths of a degree. */
  public static class ReadingMapper
      extends Mapper<LongWritable, Text, AvroKey<Integer>, AvroValue<GenericRecord>> {
    private static final int NOT_MEASURED = 9999;
    private static final String GOOD_QUALITY_CODES = "01459";

    @Override
    protected void map(LongWritable offset, Text record, Context context)
        throws IOException, InterruptedException {
      String line = record.toString();
      int temperature = Integer.parseInt(line.substring(87, 92));
      if (temperature != NOT_MEASURED && GOOD_QUALITY_CODES.indexOf(line.charAt(92)) >= 0) {
        int year = Integer.parseInt(line.substring(15, 19));
        GenericRecord reading = new GenericData.Record(READING);
        reading.put("year", year);
        reading.put("temperature", temperature);
        reading.put("stationId", line.substring(4, 10) + "-" + line.substring(10, 15));
        context.write(new AvroKey<>(year), new AvroValue<>(reading));
      }
    }
  }

  /** Keeps the warmest reading of a year. */
  public static class WarmestReducer
      extends Reducer<
          AvroKey<Integer>, AvroValue<GenericRecord>, AvroKey<GenericRecord>, NullWritable> {
    @Override
    protected void reduce(
        AvroKey<Integer> year, Iterable<AvroValue<GenericRecord>> readings, Context context)
        throws IOException, InterruptedException {
      GenericRecord warmest = null;
      for (AvroValue<GenericRecord> reading : readings) {
        if (warmest == null || temperature(reading.datum()) > temperature(warmest)) {
          warmest = GenericData.get().deepCopy(READING, reading.datum());
        }
      }
      context.write(new AvroKey<>(warmest), NullWritable.get());
    }

    private static int temperature(GenericRecord reading) {
      return (Integer) reading.get("temperature");
    }
  }

  public static void main(String[] args) throws Exception {
    String[] paths = args;
    if (args.length != 2) {
      System.setProperty("hadoop.home.dir", "C:\\hadoop-2.7.2");
      paths = new String[] {"D:\\weather\\input\\readings.txt", "D:\\weather\\output"};
    }
    Configuration conf = new Configuration();
    conf.setBoolean(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST, true);
    Job job = Job.getInstance(conf, "max temperature");
    job.setJarByClass(MaxTemperature.class);

    FileInputFormat.addInputPath(job, new Path(paths[0]));
    job.setMapperClass(ReadingMapper.class);
    AvroJob.setMapOutputKeySchema(job, Schema.create(Schema.Type.INT));
    AvroJob.setMapOutputValueSchema(job, READING);

    job.setReducerClass(WarmestReducer.class);
    AvroJob.setOutputKeySchema(job, READING);
    job.setOutputFormatClass(AvroKeyOutputFormat.class);
    FileOutputFormat.setOutputPath(job, new Path(paths[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
