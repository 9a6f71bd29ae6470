package io.tablemr.hooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HooksTest {
  @TempDir java.nio.file.Path folder;

  @AfterEach
  void restore() {
    Hooks.uninstall();
    ConfigurationDefaults.set(Map.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "H:\\data\\in.txt|/h/data/in.txt",
        "h:/data/in.txt|/h/data/in.txt",
        "/H:/data/in.txt|/h/data/in.txt",
        "H:\\\\my data\\a,b\\|/h/my data/a,b",
        "file:///H:\\data|file:/h/data",
        "file://H:/data|file:/h/data",
        "H:|/h"
      })
  void windowsPathIsOneStablePath(String typed, String expected) throws IOException {
    Path path = new Path(typed);
    assertThat(path).hasToString(expected).isEqualTo(new Path(path.toString()));
    Job job = Job.getInstance();
    FileInputFormat.addInputPath(job, path);
    assertThat(FileInputFormat.getInputPaths(job))
        .containsExactly(new Path(expected.startsWith("file:") ? expected : "file:" + expected));
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3://b/k", "hdfs://a:1/x", "/a:b/c", "file:/tmp/a\\*", "table:/t", "a"})
  void otherPathsStayAsTheyAre(String typed) {
    assertThat(new Path(typed)).hasToString(typed);
  }

  @Test
  void parsedDefaultsEqualHadoopsFiles() {
    Configuration parsed = new JobConf();
    Configuration fromXml = new Configuration(false);
    List.of("core-default.xml", "mapred-default.xml", "yarn-default.xml")
        .forEach(fromXml::addResource);
    assertThat(parsed.size()).isGreaterThan(500);
    assertThat(parsed).containsExactlyInAnyOrderElementsOf(fromXml);
  }

  @Test
  void settingsAreDefaultsUnderOldNamesToo() {
    JobConf earlier = new JobConf();
    ConfigurationDefaults.set(Map.of("mapred.reduce.tasks", "7", "mine", "yes"));
    JobConf conf = new JobConf();
    assertThat(conf.getNumReduceTasks()).isEqualTo(7);
    assertThat(conf.get("mine")).isEqualTo("yes");
    conf.setNumReduceTasks(2);
    conf.reloadConfiguration();
    assertThat(conf.getNumReduceTasks()).isEqualTo(2);
    assertThat(earlier.getNumReduceTasks()).isEqualTo(1);
  }

  @Test
  void localPermissionsAndLinksWork() throws IOException {
    FileSystem fs = FileSystem.getLocal(new Configuration());
    Path file = new Path(folder.toString(), "f");
    fs.create(file).close();
    fs.setPermission(file, new FsPermission("640"));
    FileStatus status = fs.getFileStatus(file);
    assertThat(status.getPermission()).hasToString("rw-r-----");
    assertThat(status.getOwner()).isEqualTo(Files.getOwner(folder).getName());
    java.nio.file.Path link = Files.createSymbolicLink(folder.resolve("l"), folder.resolve("f"));
    assertThat(fs.getFileLinkStatus(new Path(link.toString())).isSymlink()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"jdbc:h2:mem:a,true", "jdbc:h2:mem:a;PASSWORD=hush,false"})
  void aStreamingProgramGetsNoPassword(String store, boolean kept) throws IOException {
    ProcessBuilder child = new ProcessBuilder("env");
    child.environment().clear();
    child.environment().putAll(Map.of("TABLEMR_PASSWORD", "hush", "TABLEMR_STORE", store));
    assertThat(ProcessHooks.startChild(child).getInputStream())
        .hasContent(kept ? "TABLEMR_STORE=" + store : "");
  }

  @Test
  void theUserHasANameAndGroups() throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    assertThat(user.getShortUserName()).isEqualTo(Files.getOwner(folder).getName());
    assertThat(user.getGroupsSet()).isNotEmpty();
  }

  @Test
  void everyFileSystemComesFromTheView() throws IOException {
    Hooks.install(null, null, HooksTest::everythingLocal);
    Configuration conf = new Configuration(false);
    conf.set("fs.hdfs.impl", "org.apache.hadoop.hdfs.DistributedFileSystem");
    Path file = new Path("hdfs://127.0.0.1:1" + folder + "/a");
    Path renamed = new Path("table:" + folder + "/b");
    FileContext context = FileContext.getFileContext(new Configuration());
    context.create(file, EnumSet.of(CreateFlag.CREATE)).close();
    assertThat(file.getFileSystem(conf).exists(file)).isTrue();
    context.rename(new Path("table:" + folder + "/a"), renamed);
    assertThat(folder.resolve("b")).exists();
    Hooks.uninstall();
    assertThatThrownBy(() -> renamed.getFileSystem(conf)).hasMessageContaining("No FileSystem");
  }

  @Test
  void aFailedSubmissionIsAbortedAndLeavesTheDriversConfigurationAlone() throws IOException {
    List<String> calls = new ArrayList<>();
    JobPreparer preparer =
        (id, conf) -> {
          conf.set("swapped", id.toString());
          return new PreparedJob() {
            @Override
            public void commit() {
              calls.add("commit");
            }

            @Override
            public void abort() {
              calls.add("abort");
            }
          };
        };
    Hooks.install(new Refusing(), preparer, null);
    Job job = Job.getInstance();
    job.getConfiguration().set("mapreduce.framework.name", "yarn");
    assertThatThrownBy(job::submit).hasMessage("refused job_t_0001");
    assertThat(calls).containsExactly("abort");
    assertThat(job.getConfiguration().get("swapped")).isNull();
  }

  @Test
  void saysSoWhenHadoopStandsFirst() throws IOException {
    List<URL> reversed = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      reversed.add(new File(entry).toURI().toURL());
    }
    Collections.reverse(reversed);
    try (URLClassLoader loader =
        new URLClassLoader(reversed.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      assertThatThrownBy(
              () ->
                  loader.loadClass(Hooks.class.getName()).getMethod("requireInForce").invoke(null))
          .cause()
          .hasMessageContaining("Put the tablemr-hooks jar before Hadoop's jars");
    }
  }

  private static FileSystem everythingLocal(URI uri, Configuration conf, FileView.Opener real)
      throws IOException {
    if (uri.getScheme().equals("file")) {
      return (LocalFileSystem) real.open(uri, conf);
    }
    FileSystem fs =
        new RawLocalFileSystem() {
          @Override
          public URI getUri() {
            return uri.resolve("/");
          }

          @Override
          protected Path getInitialWorkingDirectory() {
            return new Path("/");
          }
        };
    fs.initialize(uri, conf);
    return fs;
  }

  private static final class Refusing implements JobEngine {
    @Override
    public ClientProtocol connect(Configuration conf) {
      return (ClientProtocol)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {ClientProtocol.class},
              (proxy, method, args) ->
                  method.getName().equals("getNewJobID") ? new JobID("t", 1) : "file:/");
    }

    @Override
    public JobStatus submit(JobID id, JobConf conf, PreparedJob prepared) throws IOException {
      throw new IOException("refused " + conf.get("swapped"));
    }

    @Override
    public void close() {}
  }
}
