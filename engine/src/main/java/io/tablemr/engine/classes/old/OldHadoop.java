package io.tablemr.engine.classes.old;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.commons.logging.Log;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.util.ProgramDriver;

/** Methods that Hadoop 1 or 2 had. Rewritten jobs call them: see {@link OldApis}. */
public final class OldHadoop {
  private OldHadoop() {}

  public static CounterGroup getGroup(Counters counters, String name) {
    return counters.getGroup(name);
  }

  public static Collection<String> getGroupNames(Counters counters) {
    List<String> names = new ArrayList<>();
    counters.getGroupNames().forEach(names::add);
    return names;
  }

  public static void incrAllCounters(Counters counters, Counters more) {
    counters.incrAllCounters(more);
  }

  public static void incrAllCounters(CounterGroup group, CounterGroup more) {
    group.incrAllCounters(more);
  }

  public static org.apache.hadoop.mapred.Counters.Counter findCounter(
      org.apache.hadoop.mapred.Counters counters, Enum<?> key) {
    return counters.findCounter(key);
  }

  public static void log(org.apache.hadoop.mapred.Counters counters, Log log) {
    log.info(counters.toString());
  }

  public static JobID getMapredJobID(ControlledJob job) {
    return job.getMapredJobId();
  }

  /** Joins a folder's files, in name order, into a new file. */
  public static boolean copyMerge(
      FileSystem fromFs,
      Path folder,
      FileSystem toFs,
      Path to,
      boolean deleteSource,
      Configuration conf,
      String afterEach)
      throws IOException {
    boolean intoFolder = toFs.exists(to) && toFs.getFileStatus(to).isDirectory();
    Path file = intoFolder ? new Path(to, folder.getName()) : to;
    if (toFs.exists(file)) {
      throw new IOException("Target " + file + " already exists");
    }
    if (!fromFs.getFileStatus(folder).isDirectory()) {
      return false;
    }
    FileStatus[] parts = fromFs.listStatus(folder);
    Arrays.sort(parts);
    try (OutputStream out = toFs.create(file)) {
      for (FileStatus part : parts) {
        if (part.isFile()) {
          try (InputStream in = fromFs.open(part.getPath())) {
            IOUtils.copyBytes(in, out, conf, false);
          }
          out.write(afterEach == null ? new byte[0] : afterEach.getBytes(UTF_8));
        }
      }
    }
    return !deleteSource || fromFs.delete(folder, true);
  }

  public static void sync(FSDataOutputStream out) throws IOException {
    out.hflush();
  }

  public static void cleanup(Log ignored, Closeable... streams) {
    IOUtils.closeStreams(streams);
  }

  public static SequenceFile.CompressionType getCompressionType(Configuration conf) {
    return SequenceFile.getDefaultCompressionType(conf);
  }

  public static void setCompressionType(Configuration conf, SequenceFile.CompressionType type) {
    SequenceFile.setDefaultCompressionType(conf, type);
  }

  public static int driver(ProgramDriver programs, String[] args) throws Throwable {
    return programs.run(args);
  }
}
