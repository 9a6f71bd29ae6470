package io.tablemr.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.engine.platform.Platform;
import io.tablemr.hooks.Hooks;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs jobs through Hadoop's own client, on the local engine or on Hadoop's local runner. */
@Timeout(120)
abstract class EngineHarness {
  static final long ROOMY_HEAP = 4L << 30;

  private static final List<String> MACHINE_COUNTERS =
      List.of(TaskCounter.GC_TIME_MILLIS.name(), TaskCounter.COMMITTED_HEAP_BYTES.name());

  final List<JobReport> reports = new CopyOnWriteArrayList<>();
  @TempDir Path folder;
  LocalEngine engine;
  private int outputs;

  interface Setup {
    void apply(Job job) throws Exception;
  }

  /** A job's files by name, and those of its counters that do not depend on the machine. */
  record Outcome(Map<String, String> files, Map<String, Long> counters) {}

  @BeforeAll
  static void startPlatform() {
    Platform.start(false);
  }

  @AfterEach
  void stopEngine() {
    if (engine != null) {
      engine.close();
      engine = null;
    }
    Hooks.uninstall();
  }

  void useEngine(int threads, long heapBytes) {
    stopEngine();
    engine = new LocalEngine(threads, heapBytes, reports::add);
    Hooks.install(engine, null, null);
  }

  /** Lines of skewed words. The files differ in size, as Hadoop's order is random otherwise. */
  Path writeInput(int files, int lines) throws IOException {
    Random random = new Random(lines);
    Path input = Files.createDirectories(folder.resolve("in"));
    for (int file = 0; file < files; file++) {
      List<String> text = new ArrayList<>();
      for (int line = 0; line < lines * (file + 1); line++) {
        StringBuilder words = new StringBuilder();
        for (int word = 0; word < 4; word++) {
          words
              .append(random.nextBoolean() ? "w" : "W")
              .append(random.nextInt(1 + random.nextInt(60)));
          words.append(' ');
        }
        text.add(words.toString().trim());
      }
      Files.write(input.resolve("file" + file), text);
    }
    return input;
  }

  Job newJob(Setup setup) throws Exception {
    JobConf conf = new JobConf();
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", folder.resolve("staging").toString());
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, engine == null ? 10 : 600_000);
    conf.setInt("mapreduce.task.io.sort.mb", 4);
    Job job = Job.getInstance(conf);
    FileInputFormat.addInputPath(job, hadoopPath(folder.resolve("in")));
    FileOutputFormat.setOutputPath(job, hadoopPath(folder.resolve("out" + outputs++)));
    setup.apply(job);
    return job;
  }

  static JobConf conf(Job job) {
    return (JobConf) job.getConfiguration();
  }

  static org.apache.hadoop.fs.Path hadoopPath(Path path) {
    return new org.apache.hadoop.fs.Path(path.toUri());
  }

  Outcome succeed(Setup setup) throws Exception {
    Job job = newJob(setup);
    if (!job.waitForCompletion(false)) {
      throw new AssertionError(
          "The job failed", engine == null ? null : lastReport().failure().orElseThrow());
    }
    return outcome(job);
  }

  JobReport lastReport() {
    return reports.get(reports.size() - 1);
  }

  /** Returns the outcome, once the engine has given that of Hadoop's local runner. */
  Outcome assertSameAsStock(Setup setup) throws Exception {
    stopEngine();
    Outcome stock = succeed(setup);
    useEngine(3, ROOMY_HEAP);
    Outcome ours = succeed(setup);
    assertThat(ours.files()).isEqualTo(stock.files());
    assertThat(ours.counters()).containsExactlyInAnyOrderEntriesOf(stock.counters());
    assertThat(String.join("", ours.files().values())).isNotEmpty();
    return ours;
  }

  static Path outputOf(Job job) {
    return Path.of(FileOutputFormat.getOutputPath(job).toUri().getPath());
  }

  static Outcome outcome(Job job) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> walk = Files.walk(outputOf(job))) {
      for (Path file : walk.filter(Files::isRegularFile).toList()) {
        if (!file.toString().endsWith(".crc")) {
          files.put(
              outputOf(job).relativize(file).toString(),
              Files.readString(file, StandardCharsets.ISO_8859_1));
        }
      }
    }
    Map<String, Long> counters = new TreeMap<>();
    for (CounterGroup group : job.getCounters()) {
      for (Counter counter : group) {
        if (counter.getValue() != 0
            && !group.getName().contains("File")
            && !MACHINE_COUNTERS.contains(counter.getName())) {
          counters.put(counter.getName(), counter.getValue());
        }
      }
    }
    return new Outcome(files, counters);
  }
}
