package io.tablemr.benchmarks;

import java.util.List;
import java.util.Locale;

/** The results as an SVG chart. */
final class Chart {
  private static final int ROW_HEIGHT = 22;
  private static final int TOP = 44;
  private static final int BAR_START = 470;
  private static final int BAR_SPACE = 300;

  private Chart() {}

  /** A bar for each ratio, and a line where tablemr and its peer would be level. */
  static String svg(List<Comparison> results) {
    double unit = BAR_SPACE / results.stream().mapToDouble(Comparison::ratio).reduce(1, Math::max);
    int height = TOP + ROW_HEIGHT * results.size() + 26;
    StringBuilder bars = new StringBuilder();
    for (int i = 0; i < results.size(); i++) {
      bars.append(bar(results.get(i), TOP + ROW_HEIGHT * i, unit));
    }
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="830" height="%1$d" font-family="sans-serif" font-size="12">
        <rect width="100%%" height="100%%" fill="white"/>
        <text x="12" y="24" font-size="15" font-weight="bold">How many times faster tablemr is than its peer</text>
        %2$s<line x1="%3$.1f" x2="%3$.1f" y1="%4$d" y2="%5$d" stroke="#222" stroke-dasharray="3"/>
        <text x="%3$.1f" y="%6$d" text-anchor="middle">1x</text>
        </svg>
        """,
        height,
        bars,
        BAR_START + unit,
        TOP - 4,
        height - 24,
        height - 10);
  }

  private static String bar(Comparison result, int y, double unit) {
    double width = result.ratio() * unit;
    String size = result.rows() == 0 ? "" : ", " + result.rowsText() + " rows";
    return String.format(
        Locale.ROOT,
        """
        <g transform="translate(0 %d)"><text x="12" y="12">%s%s, %s</text>\
        <text x="%d" y="12" text-anchor="end" fill="#555">%s</text>\
        <rect x="%d" width="%.1f" height="16" fill="%s"/><text x="%.1f" y="12">%.1fx</text></g>
        """,
        y,
        result.work(),
        size,
        result.storeName(),
        BAR_START - 8,
        result.peer().label,
        BAR_START,
        width,
        result.ratio() >= 1 ? "#3b7dd8" : "#d8883b",
        BAR_START + Math.max(width, unit) + 6,
        result.ratio());
  }
}
