package io.tablemr.resolvers;

import java.util.List;

/**
 * A row, as a {@link Resolver} sees it. Names ignore case. Values convert between types, and a
 * conversion that would lose something fails the job with the table, column and value.
 *
 * <p>The types are String, the boxed primitives, BigDecimal, BigInteger, byte[], LocalDate,
 * LocalTime, LocalDateTime, Instant and enums.
 */
public interface Fields {
  /** The columns' names, in order. */
  List<String> names();

  /** Returns a column's value as a type, or null for NULL. */
  <T> T get(String column, Class<T> type);

  /** Sets a column to a value, or to NULL. The first record's calls shape a missing table. */
  void set(String column, Object value);
}
