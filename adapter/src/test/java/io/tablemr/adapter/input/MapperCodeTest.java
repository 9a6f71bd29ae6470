package io.tablemr.adapter.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.concurrent.atomic.AtomicLong;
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

  static class CountsInAnAtomic extends ValueOnly {
    private final AtomicLong lines = new AtomicLong();

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      if (lines.incrementAndGet() > 1) {
        context.write(value, value);
      }
    }
  }

  static class CountsInAnArray extends ValueOnly {
    private final int[] lines = {0};

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      if (++lines[0] > 1) {
        context.write(value, value);
      }
    }
  }

  static class CountsInAWritable extends ValueOnly {
    private final LongWritable lines = new LongWritable();

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      lines.set(lines.get() + 1);
      context.write(value, new Text(lines.toString()));
    }
  }

  static class DropsRepeats extends ValueOnly {
    private final Set<String> seen = new HashSet<>();

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      if (seen.add(value.toString())) {
        context.write(value, value);
      }
    }
  }

  static class LooksUp extends ValueOnly {
    private final Set<String> wanted = Set.of("a");

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      if (wanted.contains(new StringTokenizer(value.toString()).nextToken())) {
        context.write(value, value);
      }
    }
  }

  static class FillsItsKey extends ValueOnly {
    private final OwnKey own = new OwnKey();

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      own.size = value.getLength();
      context.write(own, new Text(Integer.toString(own.size)));
    }
  }

  static class CountsInItsKey extends ValueOnly {
    private final OwnKey own = new OwnKey();

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      own.size++;
      context.write(own, value);
    }
  }

  static class OwnKey extends Text {
    int size;
  }

  static class ComparesWithTheLast extends ValueOnly {
    private final Text last = new Text();

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      if (!value.equals(last)) {
        context.write(value, value);
      }
      last.set(value);
    }
  }

  static class AsksItsOwnObject extends ValueOnly {
    private final Tally tally = new Tally();

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      Tally chosen = value.getLength() > 0 ? tally : new Tally();
      if (chosen.next() > 1) {
        context.write(value, value);
      }
    }
  }

  static class JoinsInMemory extends ValueOnly {
    private static final Text NAME = new Text();
    private final Map<String, String[]> names = Map.of();

    @Override
    protected void map(LongWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      String[] found = names.get(value.toString());
      NAME.set(found[0].trim());
      context.write(NAME, value);
    }
  }

  static class Tally {
    private int count;

    int next() {
      return ++count;
    }
  }

  static class Helper {
    static Text key(TaskInputOutputContext<?, ?, ?, ?> context)
        throws IOException, InterruptedException {
      return new Text(context.getCurrentKey().toString());
    }
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        ValueOnly.class,
        Inherits.class,
        TokenCounterMapper.class,
        LooksUp.class,
        JoinsInMemory.class,
        FillsItsKey.class
      })
  void theseCannotTellEstimatedSplits(Class<?> mapper) throws IOException {
    assertThat(MapperCode.ignoresSplits(mapper.getName(), true, job())).isTrue();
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
        AsksAHelper.class,
        CountsInAnAtomic.class,
        CountsInAnArray.class,
        CountsInAWritable.class,
        CountsInItsKey.class,
        DropsRepeats.class,
        ComparesWithTheLast.class,
        AsksItsOwnObject.class
      })
  void theseCan(Class<?> mapper) throws IOException {
    assertThat(MapperCode.ignoresSplits(mapper.getName(), true, job())).isFalse();
  }

  @Test
  void aKeyThatIsNoOffsetMayBeRead() throws IOException {
    assertThat(MapperCode.ignoresSplits(SkipsLineOne.class.getName(), false, new JobConf()))
        .isTrue();
  }

  private static JobConf job() {
    JobConf conf = new JobConf();
    conf.setMapOutputKeyClass(OwnKey.class);
    return conf;
  }
}
