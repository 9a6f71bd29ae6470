package io.tablemr.adapter.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.resolvers.ResolverSpec;
import io.tablemr.resolvers.Resolvers;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import io.tablemr.store.RowReader;
import io.tablemr.store.Scan;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitReaderTest {
  private static final List<Column> LINE = List.of(Column.of("line", Kind.TEXT));
  private static final Reading READING =
      new Reading(StockInput.TEXT, LongWritable.class.getName(), Text.class.getName());

  @TempDir java.nio.file.Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 50, 700, 9000})
  void everySplitHasTheRecordsAndOffsetsOfTheExportedFile(int rows) throws IOException {
    Random random = new Random(rows);
    List<String> lines =
        Stream.generate(() -> "é".repeat(random.nextInt(4) * random.nextInt(9)))
            .limit(rows)
            .toList();
    java.nio.file.Path export = Files.write(folder.resolve("export"), lines);
    JobConf conf = new JobConf();
    CopiedRows copy =
        new RowCopier(
                new Lines(lines),
                () -> Resolvers.decoder(ResolverSpec.NONE, READING.shape(conf), "t", LINE),
                new Path(folder.resolve("spool").toUri()),
                conf)
            .copy("t", 5, 0);
    PlannedFile table =
        new PlannedFile("t", ResolverSpec.NONE, READING, LINE, copy, new HashMap<>());

    assertThat(copy.length()).isEqualTo(Files.size(export));
    for (long start = 0; start == 0 || start < copy.length(); ) {
      long length = 1 + random.nextInt(1 + (int) copy.length() / 20);
      FileSplit split = new FileSplit(new Path(export.toUri()), start, length, new String[0]);
      assertThat(read(new SplitReader(table, start, length, conf, null)))
          .isEqualTo(read(new LineRecordReader(conf, split)));
      start += length;
    }
  }

  private static List<String> read(SplitReader reader) throws IOException {
    List<String> records = new ArrayList<>();
    Object key = reader.createKey();
    Object value = reader.createValue();
    while (reader.next(key, value)) {
      records.add(key + " " + value);
    }
    return records;
  }

  private static List<String> read(LineRecordReader stock) throws IOException {
    List<String> records = new ArrayList<>();
    LongWritable key = stock.createKey();
    Text value = stock.createValue();
    try (stock) {
      while (stock.next(key, value)) {
        records.add(key + " " + value);
      }
    }
    return records;
  }

  /** Claims to be large, so that it is copied in several slices, some of them empty. */
  private record Lines(List<String> lines) implements Scan {
    @Override
    public long estimatedRows() {
      return 1_000_000;
    }

    @Override
    public boolean sliceable() {
      return true;
    }

    @Override
    public Optional<String> share() {
      return Optional.empty();
    }

    @Override
    public List<Column> columns() {
      return LINE;
    }

    @Override
    public RowReader open() {
      return openSlice(0, 1, 1);
    }

    @Override
    public RowReader openSlice(long from, long to, long total) {
      Iterator<String> rest =
          lines
              .subList((int) (lines.size() * from / total), (int) (lines.size() * to / total))
              .iterator();
      Row row = new Row(1);
      return new RowReader() {
        @Override
        public Row next() {
          if (!rest.hasNext()) {
            return null;
          }
          row.setString(0, rest.next());
          return row;
        }

        @Override
        public void close() {}
      };
    }
  }
}
