package io.tablemr.engine.shuffle;

import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.hadoop.io.AvroKeyComparator;
import org.apache.avro.hadoop.io.AvroSerialization;
import org.apache.avro.mapred.AvroKey;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;

/** Keys and comparators for every way of sorting, rich in edge cases. */
enum KeyKind {
  TEXT(Text.class, null),
  CASE_BLIND_TEXT(Text.class, CaseBlind.class),
  REVERSED_TEXT(Text.class, Reversed.class),
  BYTES(BytesWritable.class, null),
  INT(IntWritable.class, null),
  LONG(LongWritable.class, null),
  DECREASING_LONG(LongWritable.class, LongWritable.DecreasingComparator.class),
  VARIABLE_LONG(VLongWritable.class, null),
  FLOAT(FloatWritable.class, null),
  DOUBLE(DoubleWritable.class, null),
  NULL(NullWritable.class, null),
  AVRO(AvroKey.class, AvroKeyComparator.class);

  private static final double[] ODD_NUMBERS = {
    0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.MIN_VALUE
  };

  private static final Schema RECORD =
      SchemaBuilder.record("Key")
          .fields()
          .name("note")
          .orderIgnore()
          .type()
          .stringType()
          .noDefault()
          .name("flag")
          .type()
          .booleanType()
          .noDefault()
          .name("maybe")
          .orderDescending()
          .type()
          .optional()
          .longType()
          .name("name")
          .orderDescending()
          .type()
          .bytesType()
          .noDefault()
          .name("code")
          .type()
          .fixed("Code")
          .size(1)
          .noDefault()
          .name("small")
          .type()
          .floatType()
          .noDefault()
          .name("large")
          .type()
          .doubleType()
          .noDefault()
          .name("count")
          .type()
          .intType()
          .noDefault()
          .endRecord();

  private final Class<?> keyClass;
  private final Class<?> comparator;

  KeyKind(Class<?> keyClass, Class<?> comparator) {
    this.keyClass = keyClass;
    this.comparator = comparator;
  }

  void configure(JobConf conf) {
    conf.setMapOutputKeyClass(keyClass);
    if (this == AVRO) {
      AvroSerialization.addToConfiguration(conf);
      AvroSerialization.setKeyWriterSchema(conf, RECORD);
      AvroSerialization.setKeyReaderSchema(conf, RECORD);
    }
    if (comparator != null) {
      conf.setOutputKeyComparatorClass(comparator.asSubclass(RawComparator.class));
    }
  }

  Object next(Random random) {
    return switch (this) {
      case TEXT, CASE_BLIND_TEXT, REVERSED_TEXT -> new Text(bytes(random, "\0aAb"));
      case BYTES -> new BytesWritable(bytes(random, "\0\1\u00ff\u0080"));
      case INT -> new IntWritable((int) number(random));
      case LONG, DECREASING_LONG -> new LongWritable(number(random));
      case VARIABLE_LONG -> new VLongWritable(number(random));
      case FLOAT -> new FloatWritable((float) fraction(random));
      case DOUBLE -> new DoubleWritable(fraction(random));
      case NULL -> NullWritable.get();
      case AVRO -> new AvroKey<>(record(random));
    };
  }

  private static GenericData.Record record(Random random) {
    GenericData.Record record = new GenericData.Record(RECORD);
    boolean alike = random.nextBoolean();
    record.put("note", "n" + random.nextInt(2));
    record.put("flag", random.nextBoolean());
    record.put("maybe", alike ? null : number(random));
    record.put(
        "name",
        ByteBuffer.wrap(random.nextBoolean() ? new byte[0] : bytes(random, "\0\1\2\u00ff")));
    record.put(
        "code",
        new GenericData.Fixed(
            RECORD.getField("code").schema(), new byte[] {(byte) (random.nextInt(2) - 1)}));
    record.put("small", random.nextBoolean() ? 1f : (float) fraction(random));
    record.put("large", random.nextBoolean() ? 1d : fraction(random));
    record.put("count", (int) number(random));
    return record;
  }

  /** Often with a long start in common, so that the sort must look deep. */
  private static byte[] bytes(Random random, String alphabet) {
    int shared = new int[] {0, 0, 5, 13, 80, 130}[random.nextInt(6)];
    byte[] bytes = new byte[shared + random.nextInt(10)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) alphabet.charAt(i < shared ? 1 : random.nextInt(alphabet.length()));
    }
    return bytes;
  }

  private static long number(Random random) {
    return random.nextLong() >> random.nextInt(Long.SIZE);
  }

  private static double fraction(Random random) {
    return random.nextInt(8) == 0
        ? ODD_NUMBERS[random.nextInt(ODD_NUMBERS.length)]
        : number(random) / 7.0;
  }

  @SuppressWarnings("rawtypes")
  static class CaseBlind extends WritableComparator {
    CaseBlind() {
      super(Text.class, true);
    }

    @Override
    public int compare(WritableComparable a, WritableComparable b) {
      return a.toString().toLowerCase(Locale.ROOT).compareTo(b.toString().toLowerCase(Locale.ROOT));
    }
  }

  static class Reversed extends Text.Comparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return super.compare(b, bStart, bLength, a, aStart, aLength);
    }
  }
}
