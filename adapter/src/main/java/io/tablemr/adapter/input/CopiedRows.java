package io.tablemr.adapter.input;

import io.tablemr.adapter.plan.Staging;
import io.tablemr.resolvers.RowDecoder;
import io.tablemr.store.Column;
import io.tablemr.store.Row;
import io.tablemr.store.RowReader;
import io.tablemr.store.spool.SpoolReader;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;

/**
 * Rows that were measured and copied to spools in one pass, so that splits and offsets are exactly
 * those of the exported file, and any number of tasks can read what the store gave only once.
 *
 * @param spools in the order of their rows
 * @param marks by offset; each spool that has rows has one at its first
 */
record CopiedRows(
    List<Column> columns, List<String> spools, List<Mark> marks, long length, long rows)
    implements SplitRows {

  /** A row from which reading can start. */
  record Mark(long offset, long row, int spool, long position) implements Serializable {}

  @Override
  public Range open(
      long from, long to, RowDecoder decoder, Configuration conf, Credentials credentials)
      throws IOException {
    long endRow = rows;
    if (to < length) {
      try (Cursor end = seek(to, decoder, conf)) {
        endRow = end.row;
      }
    }
    Cursor start = seek(from, decoder, conf);
    return new Range(start, start.offset, start.row, endRow - start.row);
  }

  /** The offsets at which every {@code n}th record starts, the header being one. */
  List<Long> everyNth(int n, RowDecoder decoder, Configuration conf) throws IOException {
    List<Long> offsets = new ArrayList<>();
    try (Cursor cursor = seek(0, decoder, conf)) {
      int header = cursor.offset > 0 ? 1 : 0;
      if (header > 0) {
        offsets.add(0L);
      }
      while (cursor.row < rows) {
        if ((cursor.row + header) % n == 0) {
          offsets.add(cursor.offset);
        }
        cursor.skip(decoder);
      }
    }
    return offsets;
  }

  private Cursor seek(long offset, RowDecoder decoder, Configuration conf) throws IOException {
    if (marks.isEmpty()) {
      return new Cursor(new Mark(length, 0, spools.size(), 0), conf);
    }
    int found =
        Collections.binarySearch(
            marks, new Mark(offset, 0, 0, 0), Comparator.comparingLong(Mark::offset));
    Cursor cursor = new Cursor(marks.get(found >= 0 ? found : Math.max(0, -found - 2)), conf);
    while (cursor.offset < offset && cursor.row < rows) {
      cursor.skip(decoder);
    }
    return cursor;
  }

  /** Reads on from a mark, through the spools. Only {@link #skip} keeps the offset and row. */
  private final class Cursor implements RowReader {
    private final Configuration conf;
    private long offset;
    private long row;
    private int spool;
    private RowReader reader;

    Cursor(Mark mark, Configuration conf) throws IOException {
      this.conf = conf;
      offset = mark.offset;
      row = mark.row;
      spool = mark.spool;
      if (spool < spools.size()) {
        reader =
            SpoolReader.resume(
                Staging.open(new Path(spools.get(spool)), mark.position, conf), columns);
      }
    }

    void skip(RowDecoder decoder) throws IOException {
      offset += Math.max(1, decoder.measure(next()));
      row++;
    }

    @Override
    public Row next() throws IOException {
      Row next = reader == null ? null : reader.next();
      while (next == null && ++spool < spools.size()) {
        close();
        reader = new SpoolReader(Staging.open(new Path(spools.get(spool)), 0, conf));
        next = reader.next();
      }
      return next;
    }

    @Override
    public void close() throws IOException {
      if (reader != null) {
        reader.close();
      }
    }
  }
}
