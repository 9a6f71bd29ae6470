package io.tablemr.launcher.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One sample of a phase, in words. {@code fraction} is NaN where the total is unknown. */
record ProgressLine(String label, long rows, double fraction, double seconds) {
  private static final int BAR_WIDTH = 16;

  /** Below these, a rate or an estimate is mostly warm-up. */
  private static final double LEAST_SECONDS = 0.5;

  private static final double LEAST_FRACTION = 0.02;

  String plain() {
    return name() + ": " + String.join(", ", figures());
  }

  String withBar() {
    String bar = "";
    if (!Double.isNaN(fraction)) {
      int done = (int) (done() * BAR_WIDTH);
      bar = "[" + "#".repeat(done) + ".".repeat(BAR_WIDTH - done) + "] ";
    }
    return name() + "  " + bar + String.join("  ", figures());
  }

  private String name() {
    return label.replaceAll("\\p{Cntrl}", " ");
  }

  private double done() {
    return Math.max(0, Math.min(1, fraction));
  }

  private List<String> figures() {
    List<String> figures = new ArrayList<>();
    if (!Double.isNaN(fraction)) {
      figures.add((int) (done() * 100) + "%");
    }
    if (rows > 0) {
      figures.add(count(rows) + (rows == 1 ? " row" : " rows"));
      if (seconds >= LEAST_SECONDS) {
        figures.add(count(Math.round(rows / seconds)) + "/s");
      }
    }
    boolean estimable = seconds >= LEAST_SECONDS && fraction >= LEAST_FRACTION && fraction < 1;
    figures.add(
        estimable
            ? clock(Math.ceil(seconds * (1 - fraction) / fraction)) + " left"
            : clock(seconds) + " so far");
    return figures;
  }

  private static String count(long number) {
    if (number < 10_000) {
      return Long.toString(number);
    }
    if (number < 1_000_000) {
      return number / 1000 + "k";
    }
    return number < 1_000_000_000
        ? String.format(Locale.ROOT, "%.1fM", number / 1e6)
        : String.format(Locale.ROOT, "%.1fG", number / 1e9);
  }

  private static String clock(double seconds) {
    long whole = (long) seconds;
    return whole < 3600
        ? String.format(Locale.ROOT, "%d:%02d", whole / 60, whole % 60)
        : String.format(Locale.ROOT, "%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
  }
}
