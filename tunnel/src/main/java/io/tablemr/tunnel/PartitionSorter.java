package io.tablemr.tunnel;

import io.tablemr.base.Cancellation;
import io.tablemr.base.Scratch;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Row;
import io.tablemr.store.RowReader;
import io.tablemr.store.RowSource;
import io.tablemr.store.spool.SpoolReader;
import io.tablemr.store.spool.SpoolWriter;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Parts rows by partition through spool files, and keeps their order. A query for each partition
 * would scan the table as many times.
 */
final class PartitionSorter {
  /** Bounds the files that are open at once. Further partitions wait for another pass. */
  private static final int PARTITIONS_PER_PASS = 500;

  private final List<Column> columns;
  private final int[] keyCells;
  private final int[] dataCells;
  private final List<Column> dataColumns;
  private final Path folder = Scratch.newFolder("download");
  private int spools;

  /** Takes one partition's rows, which lack its columns. */
  interface Sink {
    void accept(Map<String, String> partition, RowSource rows) throws IOException;
  }

  private PartitionSorter(List<Column> columns, List<String> keys) {
    this.columns = columns;
    List<String> names = columns.stream().map(Column::name).toList();
    keyCells = keys.stream().mapToInt(names::indexOf).toArray();
    dataCells =
        IntStream.range(0, names.size()).filter(i -> !keys.contains(names.get(i))).toArray();
    dataColumns = Arrays.stream(dataCells).mapToObj(columns::get).toList();
  }

  static void forEach(RowSource rows, List<String> keys, Sink sink) throws IOException {
    PartitionSorter sorter = new PartitionSorter(rows.columns(), keys);
    try {
      for (RowSource rest = rows; rest != null; ) {
        rest = sorter.pass(rest, sink);
      }
    } finally {
      Scratch.delete(sorter.folder);
    }
  }

  /** Returns the rows that must wait for another pass, or null. */
  private RowSource pass(RowSource source, Sink sink) throws IOException {
    Map<List<String>, Spool> open = new LinkedHashMap<>();
    Spool rest = new Spool(columns);
    Row data = new Row(dataCells.length);
    try (RowReader rows = source.open()) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        Cancellation.check();
        List<String> key = new ArrayList<>(keyCells.length);
        for (int cell : keyCells) {
          key.add(Cells.text(columns.get(cell), row, cell));
        }
        Spool spool = open.get(key);
        if (spool == null && open.size() < PARTITIONS_PER_PASS) {
          spool = new Spool(dataColumns);
          open.put(key, spool);
        }
        if (spool == null) {
          rest.writer.append(row);
        } else {
          for (int cell = 0; cell < dataCells.length; cell++) {
            data.set(cell, row, dataCells[cell]);
          }
          spool.writer.append(data);
        }
      }
    } finally {
      rest.writer.close();
      for (Spool spool : open.values()) {
        spool.writer.close();
      }
    }
    if (source instanceof Spool earlier) {
      Scratch.delete(earlier.file);
    }
    for (List<String> key : open.keySet()) {
      Map<String, String> partition = new LinkedHashMap<>();
      for (int i = 0; i < keyCells.length; i++) {
        partition.put(columns.get(keyCells[i]).name(), key.get(i));
      }
      sink.accept(partition, open.get(key));
      Scratch.delete(open.get(key).file);
    }
    return rest.writer.rows() > 0 ? rest : null;
  }

  private final class Spool implements RowSource {
    private final Path file = folder.resolve("spool-" + spools++);
    private final List<Column> held;
    private final SpoolWriter writer;

    Spool(List<Column> held) throws IOException {
      this.held = held;
      writer = new SpoolWriter(new FileOutputStream(file.toFile()), held, "");
    }

    @Override
    public List<Column> columns() {
      return held;
    }

    @Override
    public RowReader open() throws IOException {
      return new SpoolReader(new FileInputStream(file.toFile()));
    }
  }
}
