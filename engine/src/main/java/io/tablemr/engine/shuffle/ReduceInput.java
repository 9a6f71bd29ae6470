package io.tablemr.engine.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;

/** The reduce side of the shuffle: merges a partition of all runs, and feeds it to a reducer. */
public final class ReduceInput implements Closeable {
  private final PartitionMerge merge;
  private final Reduction reduction;

  public ReduceInput(TaskScope task, List<Run> runs, int partition) {
    this.merge =
        new PartitionMerge(
            task, runs, partition, KeyOrder.forSorting(task.conf()), new Compression(task.conf()));
    this.reduction = Reduction.forReducer(task);
  }

  public void feed(
      Reducer<Object, Object, Object, Object> reducer,
      RecordWriter<Object, Object> output,
      OutputCommitter committer)
      throws IOException, InterruptedException {
    reduction.run(reducer, merge.start(), output, committer);
  }

  /** Closes the reducer, whatever happens. */
  public void feed(
      org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object> reducer,
      OutputCollector<Object, Object> output)
      throws IOException {
    reduction.run(reducer, merge.start(), output);
  }

  /** The key that the reducer is on; null before the first and after the last. */
  public Object currentKey() {
    return reduction.currentKey();
  }

  @Override
  public void close() {
    merge.close();
  }
}
