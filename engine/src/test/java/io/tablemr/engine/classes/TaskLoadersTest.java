package io.tablemr.engine.classes;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.engine.classes.statics.StaticState.Sharing;
import io.tablemr.engine.platform.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TaskLoadersTest {
  /** The expected sharing; then the job's fields, and its setup, map and main methods. */
  private static final String CASES =
      """
      SHARED | static final IntWritable one = new IntWritable(1); || c.write(v, one); |
      SHARED | static int k; || c.write(v, k); | k = 3;
      SHARED | static Map<String, String> m = new HashMap<>(); || c.write(v, m.get("a")); | m.put("a", "b");
      SHARED | static Set<String> s = new HashSet<>(); static { fill(); } static void fill() { s.add("a"); } || for (String w : s) c.write(w, v); |
      SHARED | static int runs; enum E { A, B } || switch (E.valueOf("A")) { case A: c.getCounter(E.B); } | runs++;
      SHARED | static double[][] centres; || c.write(v, centres[0][1]); | centres = new double[2][2];
      SHARED | static ObjectMapper m = new ObjectMapper(); || c.write(v, m.readTree("1").get(0).asText()); | m.setLocale(null);
      IN_TURN | static ObjectMapper m = new ObjectMapper(); static Text w = new Text(); || w.set(m.writeValueAsString(1)); | m.setLocale(null);
      SHARED | static class K extends Text { static { WritableComparator.define(K.class, new Text.Comparator()); } } || c.write(new K(), v); |
      COPIES | static class K extends Text { static { WritableComparator.define(K.class, new Text.Comparator()); } } || WritableComparator.get(K.class).compare(v, v); |
      COPIES | private static Text w = new Text(); || w.set("a"); c.write(w, v); |
      COPIES | static Text w = new Text(); || for (String s : v.toString().split(" ")) { Text t = w; t.set(s); c.write(t, v); } |
      COPIES | static DateFormat f = new SimpleDateFormat("y"); || c.write(f.format(new Date()), v); |
      COPIES | static StringBuilder b = new StringBuilder(); || b.setLength(0); c.write(b.append(v).append(1).toString(), v); |
      COPIES | static String line; || line = v.toString(); c.write(line, v); |
      COPIES | static List<String> l = new ArrayList<>(); || l.clear(); l.add("a"); c.write(l.get(0), v); |
      COPIES | static int k; | k = c.getConfiguration().getInt("k", 1); | c.write(v, k); |
      SHARED | enum E { A, B } || for (E e : E.values()) c.getCounter(e); |
      COPIES | static class P { Text a = new Text(); int n; void set(Text t, int i) { a.set(t); n = i + a.getLength(); } } static P p = new P(); || p.set(v, 1); c.write(p, v); |
      COPIES | static class P { Text a = new Text(); int n; void set(Text t, int i) { a = new Text(t); n = i; } } static P p = new P(); || p.set(v, 1); c.write(p, v); |
      IN_TURN | static class P { Text a = new Text(); int n; void set(Text t, int i) { a.set(t); } } static P p = new P(); || p.set(v, 1); c.write(p, v); |
      IN_TURN | static class P { Text a = new Text(); int n; void set(Text t, int i) { a.set(t); n += i; } } static P p = new P(); || p.set(v, 1); c.write(p, v); |
      IN_TURN | static class P { Text a = new Text(); int n; void set(Text t, int i) { n = a.getLength(); a.set(t); } } static P p = new P(); || p.set(v, 1); c.write(p, v); |
      IN_TURN | static class P { Text a = new Text(); int n; void set(Text t, int i) { a.set(a + "," + t); n = i; } } static P p = new P(); || p.set(v, 1); c.write(p, v); |
      IN_TURN | static class P { Text a = new Text(); int n; void set(Text t, int i) { a.set(t); if (i > 0) n = i; } } static P p = new P(); || p.set(v, 1); c.write(p, v); |
      IN_TURN | static boolean moved; || moved = true; | do { moved = false; Thread.yield(); } while (moved);
      IN_TURN | static Text best = new Text(); || best.set(v); | best.clear(); Thread.yield(); System.out.println(best);
      IN_TURN | static int n; || c.write(v, n++); |
      IN_TURN | static int last; || last = v.getLength(); | System.out.println(last);
      IN_TURN | static Text best = new Text(); || best.set(v); | new Job0Report().print(best);
      IN_TURN | static IntWritable max = new IntWritable(); || if (v.getLength() > max.get()) max.set(v.getLength()); |
      IN_TURN | static Text w = new Text(); || if (v.getLength() > 0) w.set(v); c.write(w, v); |
      IN_TURN | static Text w = new Text(); || try { w.set(v.toString().substring(3)); } catch (Exception e) {} c.write(w, v); |
      IN_TURN | static Text w = new Text(); static int k; || w.set("" + k); c.write(w, v); | k = 3;
      IN_TURN | static Text w; || w.set(v); c.write(w, v); | w = new Text();
      IN_TURN | static DateFormat f = new SimpleDateFormat("y"); || c.write(f.format(new Date()), v); | f.setLenient(false);
      IN_TURN | static Set<String> seen = new HashSet<>(); || if (seen.add(v.toString())) c.write(v, v); |
      IN_TURN | static Map<String, List<String>> m = new HashMap<>(); || m.get("a").add("b"); |
      IN_TURN | static int[] n = new int[1]; || n[0]++; |
      IN_TURN | static int n; static void count() { n++; } || Runnable r = () -> count(); r.run(); |
      IN_TURN | static List<String> l = new ArrayList<>(); static void add(List<String> to) { to.add("a"); } || add(l); |
      IN_TURN | static int k; | if (c.getNumReduceTasks() > 0) k = 1; | c.write(v, k); |
      IN_TURN | static Text w = new Text(); static { try { org.apache.hadoop.fs.FileSystem.get(null).open((org.apache.hadoop.fs.Path) null); } catch (IOException e) {} } || w.set(v); |
      IN_TURN | static Random r = new Random(1); || c.write(v, r.nextInt()); |
      IN_TURN | static Text w = new Text(); static final long T = System.nanoTime(); || w.set("" + T); c.write(w, v); |
      IN_TURN | static class Box { int n; } static final Box box = new Box(); || box.n++; |
      IN_TURN | interface Op { void go(); } static int n; static Op op; static class Up implements Op { public void go() { n++; } } || op.go(); | op = new Up();
      """;

  @TempDir static Path folder;
  private static Path jar;

  static List<String> cases() {
    return CASES.lines().toList();
  }

  @BeforeAll
  static void compile() throws IOException {
    Platform.start(false);
    Map<String, String> sources = new HashMap<>();
    sources.put("Job0Report", "class Job0Report { void print(Object o) {} }");
    for (String line : cases()) {
      String[] parts = line.split("\\|", -1);
      String name = "Job" + cases().indexOf(line);
      sources.put(
          name,
          """
          public class %s { %s
            public static class M extends Mapper<Object, Text, Object, Object> {
              protected void setup(Context c) { %s }
              protected void map(Object key, Text v, Context c) throws IOException, InterruptedException { %s }
            }
            public static void main(String[] args) { %s }
          }"""
              .formatted(name, parts[1], parts[2], parts[3], parts[4]));
    }
    jar = JobJars.pack(JobJars.compile(folder.resolve("jobs"), sources));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void choosesBySharedState(String line) throws ClassNotFoundException {
    String name = "Job" + cases().indexOf(line);
    try (JobProgram program = JobProgram.load(List.of(jar))) {
      Class<?> drivers = program.loader().loadClass(name);
      JobConf conf = new JobConf();
      conf.setClassLoader(program.loader());
      conf.set("mapreduce.job.map.class", name + "$M");
      TaskLoaders loaders = TaskLoaders.forJob(conf);
      Class<?> first = loaders.acquire().loadClass(name);
      Class<?> second = loaders.acquire().loadClass(name);
      Sharing expected = Sharing.valueOf(line.substring(0, line.indexOf(' ')));
      assertThat(loaders.maxParallelTasks() == 1).isEqualTo(expected == Sharing.IN_TURN);
      assertThat(first == drivers).isEqualTo(expected != Sharing.COPIES);
      assertThat(first == second).isEqualTo(expected != Sharing.COPIES);
    }
  }
}
