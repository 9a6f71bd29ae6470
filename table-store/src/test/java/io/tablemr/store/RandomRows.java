package io.tablemr.store;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;

/** Seeded rows that hold every kind of value, awkward ones most of all. */
record RandomRows(long seed, int count) implements RowSource {
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("yes", Kind.BOOLEAN),
          Column.of("whole", Kind.INTEGER),
          new Column("small", Kind.INTEGER, 32, Column.UNLIMITED, true, "INT"),
          Column.of("single", Kind.FLOAT),
          Column.of("wide", Kind.DOUBLE),
          Column.of("bytes", Kind.BINARY),
          Column.of("words", Kind.TEXT),
          new Column("exact", Kind.DECIMAL, 30, 10, true, "DECIMAL(30,10)"),
          Column.of("on_day", Kind.DATE),
          Column.of("at_time", Kind.TIME),
          Column.of("stamp", Kind.TIMESTAMP),
          Column.of("moment", Kind.INSTANT));
  private static final String[] PIECES = {
    "a", "Fig", " ", "\t", "\n", "\r", "\\", "\\N", "\\.", "NULL", "'", "\"", "é", "字", "😀", "007",
    "\b"
  };

  @Override
  public List<Column> columns() {
    return COLUMNS;
  }

  @Override
  public RowReader open() {
    Random random = new Random(seed);
    Row row = new Row(COLUMNS.size());
    return new RowReader() {
      private int made;

      @Override
      public Row next() {
        for (int cell = 0; cell < row.width(); cell++) {
          fill(random, COLUMNS.get(cell), row, cell);
        }
        return made++ < count ? row : null;
      }

      @Override
      public void close() {}
    };
  }

  private static void fill(Random random, Column column, Row row, int cell) {
    LocalDate date = LocalDate.of(1000, 1, 1).plusDays(random.nextInt(3_280_000));
    LocalTime time =
        LocalTime.ofSecondOfDay(random.nextInt(86_400))
            .withNano(random.nextInt(1000) * new int[] {0, 1000, 1_000_000}[random.nextInt(3)]);
    if (random.nextInt(8) == 0) {
      row.setNull(cell);
      return;
    }
    switch (column.kind()) {
      case BOOLEAN -> Cells.putBoolean(column, random.nextBoolean(), row, cell);
      case INTEGER ->
          Cells.putLong(
              column, random.nextLong() >> (64 - 1 - random.nextInt(column.size())), row, cell);
      case FLOAT -> Cells.putFloat(column, random.nextFloat() * 1000, row, cell);
      case DOUBLE ->
          Cells.putDouble(
              column, random.nextGaussian() * Math.pow(10, random.nextInt(600) - 300), row, cell);
      case BINARY -> {
        byte[] bytes = new byte[random.nextInt(20)];
        random.nextBytes(bytes);
        Cells.putBytes(column, bytes, row, cell);
      }
      case DECIMAL -> {
        BigDecimal value = new BigDecimal(new BigInteger(random.nextInt(99), random), 10);
        Cells.putDecimal(column, random.nextBoolean() ? value : value.negate(), row, cell);
      }
      case DATE -> Cells.putDate(column, date, row, cell);
      case TIME -> Cells.putTime(column, time, row, cell);
      case TIMESTAMP, INSTANT -> Cells.putTimestamp(column, date.atTime(time), row, cell);
      default -> {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(5); left > 0; left--) {
          text.append(PIECES[random.nextInt(PIECES.length)]);
        }
        Cells.parse(column, text.toString(), row, cell);
      }
    }
  }
}
