package io.tablemr.tunnel.text;

import io.tablemr.base.Scratch;
import io.tablemr.store.Column;
import io.tablemr.store.RowReader;
import io.tablemr.store.RowSource;
import io.tablemr.store.Scan;
import io.tablemr.tunnel.CountedRows;
import io.tablemr.tunnel.TunnelOptions;
import io.tablemr.tunnel.files.Format;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.apache.commons.io.output.DeferredFileOutputStream;

/**
 * Writes a large table as text on several threads: each spells a slice, and they go out in turn.
 */
public final class SlicedText {
  private static final long ROWS_PER_SLICE = 50_000;
  private static final int BYTES_HELD_PER_SLICE = 8 << 20;
  private static final int MOST_THREADS = 8;

  private final String table;
  private final Scan scan;
  private final Format format;
  private final TunnelOptions options;
  private final AtomicLong progress;
  private final long slices;

  public SlicedText(
      String table, Scan scan, Format format, TunnelOptions options, AtomicLong progress) {
    this.table = table;
    this.scan = scan;
    this.format = format;
    this.options = options;
    this.progress = progress;
    this.slices = scan.estimatedRows() / ROWS_PER_SLICE;
  }

  /** Other encodings may start each piece with a mark, or carry state from one to the next. */
  public boolean suits(int threads) {
    return threads > 1
        && slices > 1
        && scan.sliceable()
        && options.layout().charset().orElse(StandardCharsets.UTF_8).equals(StandardCharsets.UTF_8);
  }

  /** Returns the number of rows. */
  public long write(OutputStream out, int threads) throws IOException {
    // An embedded store has a connection for each core. With more workers, later slices could hold
    // them all while they wait for an earlier one.
    int workers =
        Math.min(Math.min(threads, MOST_THREADS), Runtime.getRuntime().availableProcessors());
    Path folder = Scratch.newFolder("download");
    ExecutorService pool = Executors.newFixedThreadPool(workers);
    CompletableFuture<Long> rowsSoFar = CompletableFuture.completedFuture(0L);
    try {
      for (long slice = 0; slice < slices; slice++) {
        long index = slice;
        CompletableFuture<Long> before = rowsSoFar;
        rowsSoFar =
            CompletableFuture.supplyAsync(
                () -> writeSlice(index, before, folder.resolve("slice-" + index), out), pool);
      }
      return rowsSoFar.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    } finally {
      pool.shutdown();
      Scratch.delete(folder);
    }
  }

  /**
   * Waits for the slice before, so that the last one ends last, and with the earliest failure.
   * Returns the rows up to this slice's end.
   */
  private long writeSlice(
      long index, CompletableFuture<Long> before, Path spill, OutputStream out) {
    if (before.isCompletedExceptionally()) {
      return before.join();
    }
    LongSupplier rowsBefore = before::join;
    CountedRows rows = new CountedRows(new Slice(scan, index, slices), progress, () -> {});
    DeferredFileOutputStream text =
        DeferredFileOutputStream.builder()
            .setThreshold(BYTES_HELD_PER_SLICE)
            .setOutputFile(spill)
            .get();
    try {
      TextWriter.write(
          table, rows, format, options, text, new TextWriter.Piece(index == 0, rowsBefore));
      long total = before.join() + rows.rows();
      text.writeTo(out);
      return total;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Scratch.delete(spill);
      before.join();
    }
  }

  private record Slice(Scan scan, long index, long slices) implements RowSource {
    @Override
    public List<Column> columns() {
      return scan.columns();
    }

    @Override
    public RowReader open() throws IOException {
      return scan.openSlice(index, index + 1, slices);
    }
  }
}
