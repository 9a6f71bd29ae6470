package io.tablemr.tunnel.values;

import java.time.Month;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times as people write them: 9/3/2024, 9 Mar 2024, March 9, 2024 8:05 PM and so on. */
final class DateSpelling {
  private static final int LONGEST = 80;
  private static final String CLOCK =
      "(?<hour>\\d{1,2})(?<rest>:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?)\\h?(?:(?<half>[ap])\\.?m\\.?)?";
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\h+)?";
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
  private static final String MONTH = "(?<month>[a-z]{3,9})";
  private static final String YEAR = "(?<year>\\d{4})";
  private static final String GAP = "[-/.,\\h]+";

  private static final Pattern TIME = compile(CLOCK);
  private static final Pattern DATE_AND_TIME =
      compile(
          "(?<date>.+?)(?:(?:T|,?\\h+(?:at\\h+)?)"
              + CLOCK
              + "\\h?(?<zone>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?)?");
  private static final Pattern YEAR_FIRST =
      compile(YEAR + "[-/.\u5e74](?<month>\\d{1,2})[-/.\u6708](?<day>\\d{1,2})\u65e5?");
  private static final Pattern YEAR_LAST =
      compile("(?<one>\\d{1,2})(?<mark>[-/.]) ?(?<other>\\d{1,2})\\k<mark> ?" + YEAR);
  private static final Pattern[] NAMED_MONTH = {
    compile(WEEKDAY + DAY + GAP + MONTH + GAP + YEAR),
    compile(WEEKDAY + MONTH + GAP + DAY + GAP + YEAR),
    compile(YEAR + GAP + MONTH + GAP + DAY)
  };

  private DateSpelling() {}

  static Readings readTime(String text) {
    Matcher parts = TIME.matcher(text);
    return parts.matches() ? Readings.only(clock(parts)) : Readings.NONE;
  }

  /** A date, perhaps with a time. Whether the calendar has it is for the store to say. */
  static Readings readDate(String text) {
    Matcher parts = DATE_AND_TIME.matcher(text);
    if (text.length() > LONGEST || !parts.matches()) {
      return Readings.NONE;
    }
    Readings date = date(parts.group("date"));
    if (parts.group("hour") == null) {
      return date;
    }
    String clock = clock(parts);
    String time = " " + clock + (parts.group("zone") == null ? "" : parts.group("zone"));
    return clock == null
        ? Readings.NONE
        : new Readings(
            date.first() == null ? null : date.first() + time,
            date.second() == null ? null : date.second() + time);
  }

  /** Those who write dots put the day first. */
  static boolean isDotted(String date) {
    return date.charAt(1) == '.' || date.charAt(2) == '.';
  }

  private static Readings date(String text) {
    Matcher parts = YEAR_FIRST.matcher(text);
    if (parts.matches()) {
      return Readings.only(spell(parts, number(parts, "month"), number(parts, "day")));
    }
    parts = YEAR_LAST.matcher(text);
    if (parts.matches()) {
      int one = number(parts, "one");
      int other = number(parts, "other");
      return new Readings(spell(parts, other, one), spell(parts, one, other));
    }
    for (Pattern form : NAMED_MONTH) {
      parts = form.matcher(text);
      if (parts.matches()) {
        return Readings.only(spell(parts, month(parts.group("month")), number(parts, "day")));
      }
    }
    return Readings.NONE;
  }

  private static int month(String name) {
    for (Month month : Month.values()) {
      if (month.name().startsWith(name.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    return 0;
  }

  private static String spell(Matcher parts, int month, int day) {
    return month < 1 || month > 12
        ? null
        : parts.group("year") + "-" + twoDigits(month) + "-" + twoDigits(day);
  }

  private static String clock(Matcher parts) {
    int hour = number(parts, "hour");
    String half = parts.group("half");
    if (half != null) {
      if (hour < 1 || hour > 12) {
        return null;
      }
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    return twoDigits(hour) + parts.group("rest");
  }

  private static String twoDigits(int value) {
    return (value < 10 ? "0" : "") + value;
  }

  private static int number(Matcher parts, String group) {
    return Integer.parseInt(parts.group(group));
  }

  private static Pattern compile(String form) {
    return Pattern.compile(form, Pattern.CASE_INSENSITIVE);
  }
}
