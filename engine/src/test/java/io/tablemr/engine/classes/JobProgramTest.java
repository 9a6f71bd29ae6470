package io.tablemr.engine.classes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablemr.base.UserError;
import io.tablemr.engine.platform.Platform;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobProgramTest {
  private static final String MAIN =
      """
      import java.sql.*; import org.apache.hadoop.mapreduce.lib.db.*;
      import org.apache.hadoop.mapreduce.lib.join.*;
      public class Main {
        public static class Mine extends IntWritable {}
        public static class Refuser implements Driver {
          public Connection connect(String url, Properties p) throws SQLException {
            throw new SQLException(url + " " + p.get("user") + " " + p.get("password"));
          }
          public boolean acceptsURL(String url) { return true; }
          public DriverPropertyInfo[] getPropertyInfo(String url, Properties p) { return null; }
          public int getMajorVersion() { return 1; }
          public int getMinorVersion() { return 0; }
          public boolean jdbcCompliant() { return false; }
          public java.util.logging.Logger getParentLogger() { return null; }
        }
        static void exit(String how) throws Throwable {
          switch (how) {
            case "system": System.exit(3);
            case "runtime": Runtime.getRuntime().exit(3);
            case "halt": Runtime.getRuntime().halt(3);
            case "util": ExitUtil.terminate(3);
            case "reference": java.util.function.IntConsumer exit = System::exit; exit.accept(3);
            case "thread": Thread t = new Thread(() -> System.exit(3)); t.start(); t.join();
          }
        }
        public static void main(String[] args) throws Throwable {
          switch (args[0]) {
            case "exit":
              try { exit(args[1]); } catch (Throwable t) { new File(args[2]).mkdir(); }
              finally { new File(args[2]).mkdir(); }
              break;
            case "later":
              new Thread(() -> {
                try { Thread.sleep(100); } catch (InterruptedException e) {}
                System.exit(4);
              }).start();
              break;
            case "throw": throw new IOException("mine");
            case "library": new GenericOptionsParser(Arrays.copyOfRange(args, 1, args.length));
              System.exit(lib.Answer.get());
            case "cast": System.out.println((org.apache.hadoop.hdfs.DistributedFileSystem)
                org.apache.hadoop.fs.FileSystem.get(new Configuration()));
            case "tuple": DataOutputBuffer out = new DataOutputBuffer();
              new TupleWritable(new Writable[] {new Mine()}).write(out);
              TupleWritable back = new TupleWritable();
              back.readFields(new DataInputStream(new ByteArrayInputStream(out.getData())));
              System.exit(back.get(0) instanceof Mine ? 0 : 1);
            case "jdbc": Configuration conf = new Configuration();
              DBConfiguration.configureDB(conf, Refuser.class.getName(), "jdbc:mine", "ann", "pw");
              new DBConfiguration(conf).getConnection();
            case "jar": Job job = Job.getInstance(); job.setJarByClass(Main.class);
              System.exit(job.getJar().equals(args[1]) ? 0 : 1);
          }
        }
      }""";

  @TempDir static Path folder;
  private static Path classes;
  private static Path jar;
  private static Path library;

  @BeforeAll
  static void compile() throws IOException {
    Platform.start(false);
    String answer = "public class Answer { public static int get() { return 42; } }";
    library = JobJars.pack(JobJars.compile(folder.resolve("lib"), Map.of("lib.Answer", answer)));
    classes = JobJars.compile(folder.resolve("my job"), Map.of("app.Main", MAIN), library);
    jar = JobJars.pack(classes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"system", "runtime", "halt", "util", "reference", "thread"})
  void anExitEndsOnlyTheDriverAndRunsNoHandler(String how) {
    Path trace = folder.resolve(how);
    assertThat(run(jar, "exit", how, trace.toString())).isEqualTo(3);
    assertThat(trace).doesNotExist();
  }

  @Test
  void waitsForTheDriversThreads() {
    assertThat(run(jar, "later")).isEqualTo(4);
    assertThat(run(jar, "nothing")).isZero();
  }

  @Test
  void handsOverWhatMainThrew() {
    assertThatThrownBy(() -> run(jar, "throw"))
        .isInstanceOf(JobProgram.DriverFailed.class)
        .cause()
        .hasMessage("mine");
  }

  @Test
  void theJobsClassesSeeLibJars() {
    assertThat(run(jar, "library", "-libjars", library.toString())).isEqualTo(42);
    assertThatThrownBy(() -> run(jar, "library"))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("needs the class lib.Answer");
  }

  @Test
  void readsLibAndClassesInsideAJar() throws IOException {
    Path outer = folder.resolve("outer");
    Files.copy(library, Files.createDirectories(outer.resolve("lib")).resolve("answer.jar"));
    JobJars.compile(outer.resolve("classes"), Map.of("app.Main", MAIN), library);
    assertThat(run(JobJars.pack(outer), "library")).isEqualTo(42);
  }

  @Test
  void hadoopFindsTheJobsWritablesAndJdbcDriver() {
    assertThat(run(jar, "tuple")).isZero();
    assertThatThrownBy(() -> run(jar, "jdbc")).cause().hasMessage("jdbc:mine ann pw");
  }

  @Test
  void theCachesJarsJoinTheClassPathForAsLongAsTheyExist() throws Exception {
    Path text = Files.writeString(folder.resolve("words.txt"), "no jar");
    try (JobProgram program = JobProgram.load(List.of(jar))) {
      for (String name : List.of("first.jar", "second.jar")) {
        Path copy = Files.copy(library, folder.resolve(name));
        URL[] cached = {text.toUri().toURL(), copy.toUri().toURL()};
        ClassLoader loader = TaskLoaders.absorbInto(new URLClassLoader(cached, program.loader()));
        assertThat(loader.loadClass("lib.Answer").getClassLoader()).isSameAs(program.loader());
        assertThat(loader.getResource("lib/Answer.class").toString()).contains(name);
        Files.delete(copy);
      }
    }
  }

  @Test
  void setJarByClassFindsTheJar() {
    assertThat(run(jar, "jar", jar.toString())).isZero();
  }

  @Test
  void hadoopComesFromTablemrAndOtherLibrariesFromTheJob() throws Exception {
    Map<String, String> copies =
        Map.of(
            "org.apache.hadoop.fs.Path", "public class Path {}",
            "org.apache.avro.Schema", "public class Schema {}",
            "com.google.common.base.Joiner", "public class Joiner {}",
            "org.apache.hadoop.examples.Mine", "public class Mine {}");
    try (JobProgram program =
        JobProgram.load(List.of(JobJars.pack(JobJars.compile(folder.resolve("fat"), copies))))) {
      ClassLoader loader = program.loader();
      for (String name : copies.keySet()) {
        assertThat(loader.loadClass(name).getClassLoader() == loader)
            .as(name)
            .isEqualTo(name.contains("Joiner") || name.contains("Mine"));
      }
    }
  }

  @Test
  void namesTheNearestJarOrClass() throws IOException {
    assertThatThrownBy(() -> run(folder.resolve("my jbo.jar")))
        .hasMessageEndingWith("Did you mean " + jar + "?");
    assertThatThrownBy(() -> run(Files.writeString(folder.resolve("text.jar"), "no zip")))
        .hasMessageContaining("text.jar is not a jar");
    try (JobProgram program = JobProgram.load(List.of(jar, library))) {
      for (String typed : List.of("Main", "app.Mian", "other.Main", "app.Main.class")) {
        assertThatThrownBy(() -> program.run(typed, List.of()))
            .isInstanceOf(UserError.class)
            .hasMessageEndingWith("Did you mean app.Main?");
      }
      assertThatThrownBy(() -> program.run("lib.Answer", List.of()))
          .hasMessageContaining("has no public static void main");
    }
  }

  @Test
  void explainsACastToHdfs() {
    assertThatThrownBy(() -> run(jar, "cast"))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("DistributedFileSystem, at app.Main.main");
  }

  private static int run(Path jobJar, String... args) {
    try (JobProgram program = JobProgram.load(List.of(jobJar))) {
      return program.run("app.Main", List.of(args));
    }
  }
}
