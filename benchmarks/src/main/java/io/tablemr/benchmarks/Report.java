package io.tablemr.benchmarks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.tablemr.benchmarks.Profile.Owner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The results as Markdown tables. */
final class Report {
  private Report() {}

  /** A row for each work, size and peer, and a column for each store. */
  static String timings(List<Comparison> results) {
    List<String> stores = results.stream().map(Comparison::storeName).distinct().toList();
    StringBuilder table =
        heading(
            List.of("Work", "Peer"),
            Stream.concat(Stream.of("Rows", "Peer (s)"), stores.stream()).toList());
    for (List<Comparison> row :
        results.stream()
            .sorted(Comparator.comparing(Comparison::peer))
            .collect(groupingBy(Report::rowOf, LinkedHashMap::new, toList()))
            .values()) {
      Comparison first = row.get(0);
      boolean onePeer = row.stream().allMatch(cell -> cell.peerSeconds() == first.peerSeconds());
      List<String> cells = new ArrayList<>(rowOf(first));
      cells.add(onePeer ? number(first.peerSeconds()) : "by store");
      for (String store : stores) {
        cells.add(
            row.stream()
                .filter(cell -> cell.storeName().equals(store))
                .map(cell -> number(cell.ratio()) + "x (" + number(cell.seconds()) + ")")
                .findFirst()
                .orElse(""));
      }
      table.append(line(cells));
    }
    return table.toString();
  }

  /** Processor seconds, and the ratio if tablemr's share of them were taken off its time. */
  static String profiles(List<Comparison> results) {
    List<String> columns = new ArrayList<>(List.of("Rows"));
    Stream.of(Owner.values()).forEach(owner -> columns.add(owner.label));
    columns.addAll(List.of("Ratio", "Ratio with tablemr free"));
    StringBuilder table = heading(List.of("Work", "Store"), columns);
    for (Comparison result : results) {
      if (result.peer() == Peer.TUNED && result.profile().isPresent()) {
        Profile profile = result.profile().get();
        List<String> cells =
            new ArrayList<>(List.of(result.work(), result.storeName(), result.rowsText()));
        Stream.of(Owner.values()).forEach(owner -> cells.add(number(profile.of(owner))));
        cells.add(number(result.ratio()) + "x");
        cells.add(number(result.ratio() / (1 - profile.of(Owner.TABLEMR) / profile.total())) + "x");
        table.append(line(cells));
      }
    }
    return table.toString();
  }

  private static List<String> rowOf(Comparison result) {
    return List.of(result.work(), result.peer().label, result.rowsText());
  }

  private static StringBuilder heading(List<String> words, List<String> numbers) {
    return new StringBuilder(line(Stream.concat(words.stream(), numbers.stream()).toList()))
        .append("|---".repeat(words.size()))
        .append("|--:".repeat(numbers.size()))
        .append("|\n");
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }
}
