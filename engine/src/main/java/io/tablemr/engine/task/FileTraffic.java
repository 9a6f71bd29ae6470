package io.tablemr.engine.task;

import java.util.IdentityHashMap;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileSystem.Statistics;
import org.apache.hadoop.fs.FileSystem.Statistics.StatisticsData;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.FileSystemCounter;

/** What this thread does through Hadoop's file systems, from now on. */
@SuppressWarnings("deprecation") // Only the older statistics are kept per thread.
final class FileTraffic {
  private static final List<FileSystemCounter> COUNTERS =
      List.of(
          FileSystemCounter.BYTES_READ,
          FileSystemCounter.BYTES_WRITTEN,
          FileSystemCounter.READ_OPS,
          FileSystemCounter.LARGE_READ_OPS,
          FileSystemCounter.WRITE_OPS);

  private final IdentityHashMap<Statistics, long[]> atStart = new IdentityHashMap<>();

  FileTraffic() {
    for (Statistics statistics : FileSystem.getAllStatistics()) {
      atStart.put(statistics, sample(statistics));
    }
  }

  /** This thread's live figures, for each file system that has been opened so far. */
  static StatisticsData[] ofThisThread() {
    List<Statistics> all = FileSystem.getAllStatistics();
    StatisticsData[] data = new StatisticsData[all.size()];
    for (int i = 0; i < data.length; i++) {
      data[i] = all.get(i).getThreadStatistics();
    }
    return data;
  }

  void addTo(Counters counters) {
    for (Statistics statistics : FileSystem.getAllStatistics()) {
      long[] now = sample(statistics);
      long[] before = atStart.getOrDefault(statistics, new long[now.length]);
      for (int i = 0; i < now.length && statistics.getScheme() != null; i++) {
        counters.findCounter(statistics.getScheme(), COUNTERS.get(i)).increment(now[i] - before[i]);
      }
    }
  }

  private static long[] sample(Statistics statistics) {
    StatisticsData data = statistics.getThreadStatistics();
    return new long[] {
      data.getBytesRead(),
      data.getBytesWritten(),
      data.getReadOps(),
      data.getLargeReadOps(),
      data.getWriteOps()
    };
  }
}
