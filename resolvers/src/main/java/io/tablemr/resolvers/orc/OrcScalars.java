package io.tablemr.resolvers.orc;

import io.tablemr.resolvers.typed.Decimals;
import io.tablemr.resolvers.typed.JavaTypes;
import io.tablemr.resolvers.typed.ValueType;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.TypeDescription;
import org.apache.orc.mapred.OrcTimestamp;

/** ORC's scalars that are not primitive Writables. */
final class OrcScalars {
  private static final int NANOS_DIGITS = 9;
  private static final int NANOS_PER_MILLI = 1_000_000;

  private OrcScalars() {}

  static ValueType decimal(TypeDescription schema) {
    return new Filled<>(
        ValueType.decimal("decimal", schema.getPrecision(), schema.getScale()),
        HiveDecimalWritable.class) {
      @Override
      HiveDecimalWritable fill(HiveDecimalWritable reuse, Column column, Row row, int cell) {
        HiveDecimalWritable decimal = reuse == null ? new HiveDecimalWritable() : reuse;
        decimal.set(HiveDecimal.create(Decimals.read(natural(), column, row, cell)));
        return decimal;
      }

      @Override
      void put(HiveDecimalWritable value, Column column, Row row, int cell) {
        if (!value.isSet()) {
          Cells.putNull(column, row, cell);
          return;
        }
        Cells.putDecimal(column, value.getHiveDecimal().bigDecimalValue(), row, cell);
      }
    };
  }

  static ValueType date() {
    return new Filled<>(Column.of("date", Kind.DATE), DateWritable.class) {
      @Override
      DateWritable fill(DateWritable reuse, Column column, Row row, int cell) {
        DateWritable date = reuse == null ? new DateWritable() : reuse;
        date.set(Math.toIntExact(Cells.toDate(column, row, cell).toEpochDay()));
        return date;
      }

      @Override
      void put(DateWritable value, Column column, Row row, int cell) {
        Cells.putDate(column, LocalDate.ofEpochDay(value.getDays()), row, cell);
      }
    };
  }

  /**
   * @param forFile whether it goes to or from a file, which keeps wall-clock times as in UTC; a job
   *     sees them as in the JVM's zone
   */
  static ValueType timestamp(boolean instant, boolean forFile) {
    Kind kind = instant ? Kind.INSTANT : Kind.TIMESTAMP;
    return new Filled<>(
        ValueType.withFraction("timestamp", kind, NANOS_DIGITS), OrcTimestamp.class) {
      @Override
      OrcTimestamp fill(OrcTimestamp reuse, Column column, Row row, int cell) {
        Timestamp time =
            instant || forFile ? inUtc(column, row, cell, forFile) : inJvmZone(column, row, cell);
        OrcTimestamp result = reuse == null ? new OrcTimestamp() : reuse;
        result.setTime(time.getTime());
        result.setNanos(time.getNanos());
        return result;
      }

      @Override
      void put(OrcTimestamp value, Column column, Row row, int cell) {
        if (instant || forFile) {
          Cells.putInstant(column, value.toInstant(), row, cell);
        } else {
          Cells.putTimestamp(column, value.toLocalDateTime(), row, cell);
        }
      }
    };
  }

  private static Timestamp inUtc(Column column, Row row, int cell, boolean forFile) {
    Instant time = Cells.toInstant(column, row, cell);
    if (forFile && time.getEpochSecond() == -1 && time.getNano() >= NANOS_PER_MILLI) {
      throw JavaTypes.cannotRead(
          column, row, cell, "an ORC timestamp", "ORC moves the last second of 1969 into 1970");
    }
    return Timestamp.from(time);
  }

  private static Timestamp inJvmZone(Column column, Row row, int cell) {
    LocalDateTime wallClock = Cells.toTimestamp(column, row, cell);
    Timestamp time = Timestamp.valueOf(wallClock);
    if (!time.toLocalDateTime().equals(wallClock)) {
      throw JavaTypes.cannotRead(
          column,
          row,
          cell,
          "an ORC timestamp",
          "this time zone skips that time. Run with TZ=UTC.");
    }
    return time;
  }

  /** A type whose objects are of one class, and are filled in place. */
  private abstract static class Filled<T> extends ValueType {
    private final Class<T> type;

    Filled(Column natural, Class<T> type) {
      super(natural);
      this.type = type;
    }

    abstract T fill(T reuse, Column column, Row row, int cell);

    abstract void put(T value, Column column, Row row, int cell);

    @Override
    public Object read(Column column, Row row, int cell, Object reuse) {
      return fill(type.cast(reuse), column, row, cell);
    }

    @Override
    public void write(Object value, Column column, Row row, int cell) {
      if (!type.isInstance(value)) {
        throw wrongClass(value, column);
      }
      put(type.cast(value), column, row, cell);
    }
  }
}
