package io.tablemr.adapter.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MapperCodeTest {
  static class ValueOnly extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      context.write(value, value);
    }
  }

  static class Inherits extends ValueOnly {}

  static class SkipsLineOne extends ValueOnly {
    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      if (key.get() > 0) {
        context.write(value, value);
      }
    }
  }

  static class SumsUp extends ValueOnly {
    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(new Text("total"), new Text());
    }
  }

  static class SkipsItsFirstRecord extends ValueOnly {
    private boolean started;

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      if (started) {
        context.write(value, value);
      }
      started = true;
    }
  }

  static class WritesAHeading extends ValueOnly {
    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      context.write(new Text("heading"), new Text());
    }
  }

  static class OverloadsByMistake extends Mapper<LongWritable, Text, Text, Text> {
    void map(Text key, Text value, Context context) {}
  }

  static class AsksAHelper extends ValueOnly {
    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      context.write(Helper.key(context), value);
    }
  }

  static class Helper {
    static Text key(TaskInputOutputContext<?, ?, ?, ?> context)
        throws IOException, InterruptedException {
      return new Text(context.getCurrentKey().toString());
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {ValueOnly.class, Inherits.class, TokenCounterMapper.class})
  void theseCannotTellEstimatedSplits(Class<?> mapper) throws IOException {
    assertThat(MapperCode.ignoresSplits(mapper.getName(), true, new JobConf())).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Mapper.class,
        InverseMapper.class,
        SkipsLineOne.class,
        SumsUp.class,
        SkipsItsFirstRecord.class,
        WritesAHeading.class,
        OverloadsByMistake.class,
        AsksAHelper.class
      })
  void theseCan(Class<?> mapper) throws IOException {
    assertThat(MapperCode.ignoresSplits(mapper.getName(), true, new JobConf())).isFalse();
  }

  @Test
  void aKeyThatIsNoOffsetMayBeRead() throws IOException {
    assertThat(MapperCode.ignoresSplits(SkipsLineOne.class.getName(), false, new JobConf()))
        .isTrue();
  }
}
