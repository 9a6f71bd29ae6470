package io.tablemr.tunnel.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablemr.base.UserError;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What all the values of one column show: their conventions, and the type that loses nothing. */
public final class ColumnSurvey {
  private static final int LONGEST_VALUE = 400;
  private static final int DATE_LENGTH = "2024-03-09".length();
  private static final int TIMESTAMP_LENGTH = "2024-03-09 08:05:00".length();

  /** Every store keeps microseconds. */
  private static final Column TIME = new Column("", Kind.TIME, Column.UNLIMITED, 6, true, "");

  private static final Column INSTANT = new Column("", Kind.INSTANT, Column.UNLIMITED, 6, true, "");
  private static final Column DATE = Column.of("", Kind.DATE);

  /** Codes that look like numbers: 007, +1555, 12E3, 1., -0, and network addresses. */
  private static final Pattern CODE =
      Pattern.compile("[-(]?0\\d.*|\\+.*|\\d+[eE]\\d+|.*[.,]|-0|\\d+(\\.\\d+){3}");

  private static final Pattern ZONED = Pattern.compile(".*:\\d\\d(?:[.,]\\d+)?[^\\d.,:].*");

  private final boolean inferring;
  private final Optional<DatePattern> pattern;
  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final Evidence points = new Evidence();
  private final Evidence dayOrder = new Evidence();
  private final NumberRange withPoint = new NumberRange();
  private final NumberRange withComma = new NumberRange();
  private final Row scratch = new Row(1);

  /** Whether the value in hand is of no type but text. */
  private boolean odd;

  private boolean spacedDigits;
  private boolean commas;
  private long typedValues;
  private long oddValues;
  private String firstOddValue = "";

  /**
   * @param inferring whether the type is in question, so that one odd value makes the column text
   */
  public ColumnSurvey(boolean inferring, Optional<DatePattern> pattern) {
    this.inferring = inferring;
    this.pattern = pattern;
  }

  static boolean spells(String lowerCase, byte[] bytes, int start, int end) {
    boolean same = end - start == lowerCase.length();
    for (int i = 0; same && i < lowerCase.length(); i++) {
      same = (bytes[start + i] | 0x20) == lowerCase.charAt(i);
    }
    return same;
  }

  /** Takes in a field that does not spell NULL. */
  public void add(byte[] bytes, int start, int end, long line) {
    if (start == end || (inferring && oddValues > 1)) {
      return;
    }
    odd = false;
    classify(bytes, start, end);
    if (!odd) {
      typedValues++;
    } else if (++oddValues == 1) {
      firstOddValue = "'" + Cells.show(bytes, start, end - start) + "' on line " + line;
    }
  }

  /** The one value that keeps a column text. */
  public Optional<String> loneOddValue() {
    return oddValues == 1 && typedValues > 1 && kinds.size() == 1
        ? Optional.of(firstOddValue)
        : Optional.empty();
  }

  private void classify(byte[] bytes, int start, int end) {
    if (end - start > LONGEST_VALUE) {
      odd = true;
    } else if (spells("true", bytes, start, end) || spells("false", bytes, start, end)) {
      kinds.add(Kind.BOOLEAN);
    } else if (pattern.isPresent()
        || !(addPlainNumber(bytes, start, end) || addPlainDate(bytes, start, end))) {
      add(ValueReader.strip(new String(bytes, start, end - start, UTF_8)));
    }
  }

  /** The column that holds every value seen. */
  public Column column(String name, Conventions conventions, int index) {
    if (kinds.size() > 1 && kinds.contains(Kind.TIMESTAMP)) {
      kinds.remove(Kind.DATE);
    }
    if (oddValues > 0 || kinds.size() != 1) {
      return Column.of(name, Kind.TEXT);
    }
    Kind kind = kinds.iterator().next();
    if (kind != Kind.DECIMAL) {
      return Column.of(name, kind);
    }
    // With nothing to settle it, 1,234 makes a decimal column, where it is refused as ambiguous.
    boolean point =
        conventions
            .givenPoint()
            .map(given -> given == '.')
            .orElseGet(() -> conventions.points(index).verdict().orElse(!commas));
    NumberRange range = point ? withPoint : withComma;
    // Without a fraction to vouch for it, 555 123 456 may be a telephone number.
    return spacedDigits && !range.hasFraction() ? Column.of(name, Kind.TEXT) : range.column(name);
  }

  Evidence points() {
    return points;
  }

  Evidence dayOrder() {
    return dayOrder;
  }

  /** Whether its values say anything about those of other columns. */
  boolean counts() {
    return !inferring || oddValues == 0;
  }

  private boolean addPlainNumber(byte[] bytes, int start, int end) {
    int point = NumberSpelling.plainPoint(bytes, start, end);
    int first = bytes[start] == '-' ? start + 1 : start;
    if (point == NumberSpelling.NOT_PLAIN
        || !NumberRange.isShort(end - first)
        || (bytes[first] == '0' && (point - first > 1 || first > start))) {
      return false;
    }
    kinds.add(Kind.DECIMAL);
    withPoint.add(point - first, Math.max(0, end - point - 1));
    if (point == end || NumberSpelling.mayGroup(bytes, start, point, end)) {
      withComma.add(end - first, 0);
    } else {
      withComma.add(null);
      points.addFirst();
    }
    return true;
  }

  private boolean addPlainDate(byte[] bytes, int start, int end) {
    boolean date = end - start == DATE_LENGTH;
    boolean timestamp =
        end - start == TIMESTAMP_LENGTH && bytes[end - 3] == ':' && bytes[end - 6] == ':';
    if (!(date || timestamp)
        || bytes[start + 4] != '-'
        || !fits(date ? DATE : INSTANT, bytes, start, end)) {
      return false;
    }
    kinds.add(date ? Kind.DATE : Kind.TIMESTAMP);
    return true;
  }

  private void add(String value) {
    switch (value.toLowerCase(Locale.ROOT)) {
      case "" -> {}
      case "true", "false", "yes", "no" -> kinds.add(Kind.BOOLEAN);
      case "nan", "infinity", "-infinity", "inf", "-inf" -> {
        kinds.add(Kind.DECIMAL);
        withPoint.addNotANumber();
        withComma.addNotANumber();
      }
      default -> {
        String patterned = pattern.isPresent() ? pattern.get().read(value) : null;
        if (patterned != null) {
          addDate(Readings.only(patterned));
        } else if (!addNumber(value) && !addTime(value)) {
          addDate(DateSpelling.readDate(value));
        }
      }
    }
  }

  private boolean addNumber(String value) {
    Readings readings = NumberSpelling.read(value);
    if (readings.unreadable()) {
      return false;
    }
    kinds.add(Kind.DECIMAL);
    odd |= CODE.matcher(value).matches();
    spacedDigits |= value.contains(" ");
    commas |= value.contains(",");
    points.add(readings);
    withPoint.add(readings.first());
    withComma.add(readings.second());
    return true;
  }

  /** A time needs its seconds, since 3:21 may be a duration or a score. */
  private boolean addTime(String value) {
    String time = DateSpelling.readTime(value).either();
    if (time != null) {
      kinds.add(Kind.TIME);
      odd |= time.indexOf(':') == time.lastIndexOf(':') || !fits(TIME, time);
    }
    return time != null;
  }

  private void addDate(Readings readings) {
    String date = readings.either();
    if (date == null || !fits(INSTANT, date)) {
      odd = true;
      return;
    }
    dayOrder.add(readings);
    if (!date.contains(" ")) {
      kinds.add(Kind.DATE);
    } else {
      kinds.add(ZONED.matcher(date).matches() ? Kind.INSTANT : Kind.TIMESTAMP);
    }
  }

  private boolean fits(Column column, String value) {
    byte[] bytes = value.getBytes(UTF_8);
    return fits(column, bytes, 0, bytes.length);
  }

  private boolean fits(Column column, byte[] bytes, int start, int end) {
    try {
      Cells.parse(column, bytes, start, end - start, scratch, 0);
      return true;
    } catch (UserError misfit) {
      return false;
    }
  }
}
