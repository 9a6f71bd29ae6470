package io.tablemr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablemr.base.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DistributedCacheTest extends EngineHarness {
  private final Path link = Path.of("cache-test-link");
  private final Set<String> seen = ConcurrentHashMap.newKeySet();

  @BeforeEach
  void start() throws IOException {
    writeInput(1, 3);
    useEngine(4, ROOMY_HEAP);
  }

  @AfterEach
  void leavesNoLink() {
    assertThat(Files.exists(link, LinkOption.NOFOLLOW_LINKS)).isFalse();
  }

  @Test
  @SuppressWarnings("deprecation")
  void aFileIsLocalAndLinked() throws Exception {
    succeed(
        job -> {
          conf(job).set("tmpfiles", linked(write("my words.txt", "cached")).toString());
          Scripted.map(
              job,
              (record, context) -> {
                Path local = Path.of(context.getLocalCacheFiles()[0].toString());
                seen.add(Files.readString(link) + " " + Files.readString(local));
                seen.add(local.getFileName() + " " + context.getCacheFiles()[0].getFragment());
              });
        });
    assertThat(seen).containsExactlyInAnyOrder("cached cached", "my words.txt " + link);
  }

  @Test
  void anArchiveIsUnpacked() throws Exception {
    succeed(
        job -> {
          job.addCacheArchive(linked(zip("data.zip")));
          Scripted.map(job, (record, context) -> seen.add(Files.readString(link.resolve("a/b"))));
        });
    assertThat(seen).containsExactly("packed");
  }

  @Test
  void aJarJoinsTheClassPath() throws Exception {
    succeed(
        job -> {
          job.addFileToClassPath(hadoopPath(zip("cache-test.jar")));
          Scripted.map(
              job,
              (record, context) -> {
                try (InputStream in =
                    context.getConfiguration().getConfResourceAsInputStream("a/b")) {
                  seen.add(new String(in.readAllBytes(), StandardCharsets.UTF_8));
                }
              });
        });
    assertThat(seen).containsExactly("packed");
  }

  @Test
  void aUsersFileOfTheSameNameIsKeptAndNeverMistakenForTheCache() throws Exception {
    Files.writeString(link, "mine");
    try {
      succeed(job -> job.addCacheFile(linked(write("same", "mine"))));
      Job job = newJob(other -> other.addCacheFile(linked(write("other", "not mine"))));
      assertThat(job.waitForCompletion(false)).isFalse();
      assertThat(lastReport().failure().orElseThrow())
          .isInstanceOf(UserError.class)
          .hasMessageContaining("is already there, with other content");
      assertThat(link).hasContent("mine");
    } finally {
      Files.delete(link);
    }
  }

  @Test
  void jobsSideBySideEachGetTheirOwnFileUnderOneName() throws Exception {
    List<Job> jobs = new ArrayList<>();
    for (String content : List.of("a", "b", "a", "b")) {
      Job job = newJob(it -> it.addCacheFile(linked(write(content, content))));
      Scripted.map(
          job,
          (record, context) -> {
            Thread.sleep(20);
            seen.add(content + Files.readString(link));
          });
      job.setMaxMapAttempts(1);
      job.submit();
      jobs.add(job);
    }
    for (Job job : jobs) {
      assertThat(job.waitForCompletion(false)).isTrue();
    }
    assertThat(seen).containsExactlyInAnyOrder("aa", "bb");
  }

  @Test
  void aMissingFileIsRefusedAtSubmission() throws Exception {
    Job job = newJob(it -> it.addCacheFile(linked(folder.resolve("absent"))));
    assertThatThrownBy(job::submit).isInstanceOf(UserError.class).hasMessageContaining("absent");
  }

  private URI linked(Path file) {
    return URI.create(file.toUri() + "#" + link);
  }

  private Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  private Path zip(String name) throws IOException {
    Path file = folder.resolve(name);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      out.putNextEntry(new ZipEntry("a/b"));
      out.write("packed".getBytes(StandardCharsets.UTF_8));
    }
    return file;
  }
}
