package io.tablemr.acceptance;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The oracle: Apache's own jars and local runner, in a process that has nothing of tablemr's. */
public final class StockHadoop {
  public static final Path LOG_SETTINGS = Checkout.TARGET.resolve("classes/stock/log4j.properties");

  /** Loaded classes, saved by the first run, halve the cost of the others. */
  private static final Path CLASS_ARCHIVE = Checkout.TARGET.resolve("stock.jsa");

  private static final AtomicBoolean ARCHIVE_CLAIMED = new AtomicBoolean();

  private final Folder folder;

  private StockHadoop(Folder folder) {
    this.folder = folder;
  }

  public static StockHadoop in(Path folder) {
    return new StockHadoop(new Folder(folder));
  }

  /** Apache's jars, as a class path. */
  public static String classPath() {
    return new Folder(Checkout.TARGET).read("stock.classpath").strip();
  }

  public Folder files() {
    return folder;
  }

  /** As {@code hadoop jar JAR [MainClass] args...}. */
  public Result jar(Object... words) {
    return main(List.of(), "org.apache.hadoop.util.RunJar", words);
  }

  /** As {@code hadoop CLASS args...}, with more jars on the class path. */
  public Result main(List<Path> jars, String mainClass, Object... words) {
    StringBuilder path = new StringBuilder(classPath());
    path.append(File.pathSeparator).append(Checkout.TARGET.resolve("classes/stock"));
    jars.forEach(jar -> path.append(File.pathSeparator).append(jar));
    boolean archiving =
        jars.isEmpty() && !Files.exists(CLASS_ARCHIVE) && !ARCHIVE_CLAIMED.getAndSet(true);
    Path draft = Path.of(CLASS_ARCHIVE + ".draft");
    List<String> command =
        Words.flatten(
            Jdks.java(),
            List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"),
            "-Xlog:disable",
            archiving
                ? "-XX:ArchiveClassesAtExit=" + draft
                : "-XX:SharedArchiveFile=" + CLASS_ARCHIVE,
            "-Djava.io.tmpdir=" + folder.folder(".stock-tmp").path(),
            "-Dorg.apache.avro.SERIALIZABLE_PACKAGES=*",
            mainClass,
            List.of(words));
    Result result = Command.of(folder.path(), command).withEnv("CLASSPATH", path.toString()).run();
    if (archiving && Files.exists(draft)) {
      try {
        Files.move(draft, CLASS_ARCHIVE, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return result;
  }
}
