package io.tablemr.adapter.input;

import io.tablemr.adapter.input.CopiedRows.Mark;
import io.tablemr.adapter.plan.Staging;
import io.tablemr.base.Cancellation;
import io.tablemr.base.Progress;
import io.tablemr.base.UserError;
import io.tablemr.resolvers.RowDecoder;
import io.tablemr.store.Row;
import io.tablemr.store.RowReader;
import io.tablemr.store.RowSource;
import io.tablemr.store.Scan;
import io.tablemr.store.spool.SpoolWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Makes {@link CopiedRows}, on all threads where the store can slice the table. */
final class RowCopier {
  private static final long ROWS_WORTH_A_THREAD = 20_000;
  private static final long CLOSEST_MARKS_BYTES = 4096;

  /** Marks spread out as a spool grows, so that their number stays small at any size. */
  private static final long MARK_SPREAD = 1024;

  private static final int ROWS_BETWEEN_CHECKS = 4096;

  private final RowSource source;
  private final Supplier<RowDecoder> decoders;
  private final Path stem;
  private final Configuration conf;
  private final long estimatedRows;
  private final LongAdder copied = new LongAdder();

  /** One spool, whose offsets and rows count from its own start. */
  private record Chunk(Path spool, List<Mark> marks, long bytes, long rows) {}

  /** Spools are named by adding to {@code stem}. */
  RowCopier(RowSource source, Supplier<RowDecoder> decoders, Path stem, Configuration conf) {
    this.source = source;
    this.decoders = decoders;
    this.stem = stem;
    this.conf = conf;
    this.estimatedRows = source instanceof Scan scan ? scan.estimatedRows() : 0;
  }

  CopiedRows copy(String table, int threads, long headerBytes) throws IOException {
    boolean sliceable = source instanceof Scan scan && scan.sliceable();
    int slices =
        sliceable ? (int) Math.max(1, Math.min(threads, estimatedRows / ROWS_WORTH_A_THREAD)) : 1;
    Progress.Phase phase =
        Progress.begin(
            "read " + table,
            copied::sum,
            () ->
                estimatedRows > 0 ? Math.min(1, copied.doubleValue() / estimatedRows) : Double.NaN);
    try {
      return join(slices == 1 ? List.of(copyChunk(0, 1)) : copyInParallel(slices), headerBytes);
    } finally {
      phase.end();
    }
  }

  private List<Chunk> copyInParallel(int slices) throws IOException {
    List<CompletableFuture<Chunk>> chunks = new ArrayList<>();
    for (int i = 0; i < slices; i++) {
      int slice = i;
      chunks.add(
          CompletableFuture.supplyAsync(
              () -> {
                try {
                  return copyChunk(slice, slices);
                } catch (IOException e) {
                  throw new CompletionException(e);
                }
              },
              task -> new Thread(task, "copy-rows-" + slice).start()));
    }
    try {
      CompletableFuture.allOf(chunks.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
    return chunks.stream().map(CompletableFuture::join).toList();
  }

  private Chunk copyChunk(int slice, int slices) throws IOException {
    Path file = stem.suffix("-" + slice);
    RowDecoder decoder = decoders.get();
    List<Mark> marks = new ArrayList<>();
    long bytes = 0;
    long nextMark = 0;
    try (RowReader rows =
            slices == 1 ? source.open() : ((Scan) source).openSlice(slice, slice + 1L, slices);
        SpoolWriter spool = new SpoolWriter(Staging.create(file, conf), source.columns(), "")) {
      for (Row row = next(rows); row != null; row = next(rows)) {
        if (bytes >= nextMark) {
          marks.add(new Mark(bytes, spool.rows(), slice, spool.position()));
          nextMark = bytes + Math.max(CLOSEST_MARKS_BYTES, bytes / MARK_SPREAD);
        }
        bytes += Math.max(1, decoder.measure(row));
        spool.append(row);
        if (spool.rows() % ROWS_BETWEEN_CHECKS == 0) {
          copied.add(ROWS_BETWEEN_CHECKS);
          Cancellation.check();
        }
      }
      return new Chunk(file, marks, bytes, spool.rows());
    } catch (IOException e) {
      throw Staging.writeFailure(file, e);
    }
  }

  /** No task retries a copy, and the store's failure must not pass for the spool's. */
  private static Row next(RowReader rows) {
    try {
      return rows.next();
    } catch (IOException e) {
      throw new UserError(e.getMessage() + ". No table was changed. Run the command again.", e);
    }
  }

  private CopiedRows join(List<Chunk> chunks, long headerBytes) {
    List<String> spools = new ArrayList<>();
    List<Mark> marks = new ArrayList<>();
    long offset = headerBytes;
    long rows = 0;
    for (Chunk chunk : chunks) {
      spools.add(chunk.spool.toString());
      for (Mark mark : chunk.marks) {
        marks.add(
            new Mark(offset + mark.offset(), rows + mark.row(), mark.spool(), mark.position()));
      }
      offset += chunk.bytes;
      rows += chunk.rows;
    }
    return new CopiedRows(source.columns(), spools, marks, offset, rows);
  }
}
