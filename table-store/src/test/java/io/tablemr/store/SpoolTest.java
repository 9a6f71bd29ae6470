package io.tablemr.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablemr.store.spool.SpoolReader;
import io.tablemr.store.spool.SpoolWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpoolTest {
  private final List<Long> positions = new ArrayList<>();

  @Test
  void rowsComeBackFromTheStartOrFromAnyPosition() throws IOException {
    RandomRows source = new RandomRows(3, 5000);
    List<String> expected = Bench.show(source);
    byte[] spool = write(source);

    SpoolReader whole = new SpoolReader(new ByteArrayInputStream(spool));
    assertThat(SpoolReader.isSpool(spool)).isTrue();
    assertThat(whole.note()).isEqualTo("a nöte");
    assertThat(whole.columns()).isEqualTo(source.columns());
    assertThat(Bench.show(source.columns(), whole)).isEqualTo(expected);
    for (int from : new Random(3).ints(5, 0, expected.size()).toArray()) {
      InputStream in = new ByteArrayInputStream(spool);
      in.skipNBytes(positions.get(from));
      assertThat(Bench.show(source.columns(), SpoolReader.resume(in, source.columns())))
          .isEqualTo(expected.subList(from, expected.size()));
    }
  }

  @Test
  void rowsMayBeLargerThanTheBufferOrHaveNoColumns() throws IOException {
    for (RowSource source :
        List.of(
            Bench.rows("s", "", "x".repeat(65_535), "y".repeat(3_000_000), "z"),
            Bench.rows(List.of(), () -> List.of("", "").stream()))) {
      SpoolReader reader = new SpoolReader(new ByteArrayInputStream(write(source)));
      assertThat(Bench.show(source.columns(), reader).equals(Bench.show(source))).isTrue();
    }
  }

  @Test
  void aSpoolCutAnywhereIsRefused() throws IOException {
    RandomRows source = new RandomRows(4, 5);
    byte[] spool = write(source);
    for (int length = 0; length < spool.length; length++) {
      InputStream cut = new ByteArrayInputStream(spool, 0, length);
      assertThatThrownBy(() -> Bench.show(source.columns(), new SpoolReader(cut)))
          .isInstanceOf(IOException.class);
    }
  }

  private byte[] write(RowSource source) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RowReader rows = source.open();
        SpoolWriter writer = new SpoolWriter(bytes, source.columns(), "a nöte")) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        positions.add(writer.position());
        writer.append(row);
      }
    }
    return bytes.toByteArray();
  }
}
