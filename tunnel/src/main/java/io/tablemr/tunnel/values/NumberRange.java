package io.tablemr.tunnel.values;

import io.tablemr.resolvers.typed.ValueType;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import java.math.BigDecimal;
import java.math.MathContext;

/** What a column needs in order to hold some numbers exactly. */
final class NumberRange {
  private static final int SAFE_LONG_DIGITS = 18;
  private static final int SAFE_DOUBLE_DIGITS = 15;

  /** The most that every store has. */
  private static final int WIDEST_DECIMAL = 38;

  private int wholeDigits;
  private int scale;
  private boolean floating;
  private boolean beyondLong;
  private boolean beyondDouble;
  private boolean unreadable;

  /** Whether {@link #add(int, int)} can stand for a number with so many digits. */
  static boolean isShort(int digits) {
    return digits <= SAFE_DOUBLE_DIGITS;
  }

  void add(int whole, int fraction) {
    wholeDigits = Math.max(wholeDigits, whole);
    scale = Math.max(scale, fraction);
  }

  /** Adds a number in the store's spelling, or null for a value that is none. */
  void add(String plain) {
    if (plain == null) {
      unreadable = true;
      return;
    }
    BigDecimal value = new BigDecimal(plain);
    add(value.precision() - value.scale(), value.scale());
    floating |= plain.contains("e") || plain.contains("E");
    beyondLong |= value.abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0;
    double nearest = Double.parseDouble(plain);
    beyondDouble |=
        Double.isInfinite(nearest)
            || (BigDecimal.valueOf(nearest).compareTo(value) != 0
                && new BigDecimal(nearest)
                        .round(new MathContext(value.precision()))
                        .compareTo(value)
                    != 0);
  }

  void addNotANumber() {
    floating = true;
  }

  boolean hasFraction() {
    return scale > 0;
  }

  /** Text where no type of number holds them all. A whole number beyond BIGINT is an id. */
  Column column(String name) {
    int digits = wholeDigits + scale;
    if (unreadable || (!floating && scale == 0)) {
      return Column.of(name, unreadable || beyondLong ? Kind.TEXT : Kind.INTEGER);
    }
    if (floating || digits > WIDEST_DECIMAL) {
      return Column.of(name, beyondDouble ? Kind.TEXT : Kind.DOUBLE);
    }
    // Leaves room for larger values in later uploads.
    int size = isShort(digits) ? SAFE_LONG_DIGITS : WIDEST_DECIMAL;
    return ValueType.decimal(name, size, scale);
  }
}
