package io.tablemr.adapter.rehearsal;

import io.tablemr.store.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * How one table's rows differ between two rehearsals.
 *
 * @param sameOrder whether equal rows also came in the same order
 * @param differences the first few; none if each row is there equally often
 */
public record Comparison(
    String table,
    long expectedRows,
    long actualRows,
    boolean sameOrder,
    List<Difference> differences) {
  private static final int BUCKETS = 1 << 18;
  private static final int SHOWN = 10;

  /** A row, and how often each side has it. */
  public record Difference(String row, long expected, long actual) {}

  /** Compares every table that either side wrote. */
  public static List<Comparison> of(Rehearsal expected, Rehearsal actual) throws IOException {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(expected.tables().keySet());
    names.addAll(actual.tables().keySet());
    List<Comparison> comparisons = new ArrayList<>();
    for (String name : names) {
      comparisons.add(
          of(
              name,
              expected.tables().getOrDefault(name, new CapturedTable()),
              actual.tables().getOrDefault(name, new CapturedTable())));
    }
    return comparisons;
  }

  /**
   * Sums 128-bit hashes into buckets, and then counts rows only in the first few buckets whose sums
   * differ. Memory stays small at any size, and nothing is sorted.
   */
  private static Comparison of(String table, CapturedTable expected, CapturedTable actual)
      throws IOException {
    List<CapturedTable> sides = List.of(expected, actual);
    long[] sums = new long[BUCKETS];
    long[] inOrder = new long[2];
    for (int i = 0; i < sides.size(); i++) {
      int side = i;
      sides
          .get(side)
          .forEach(
              line -> {
                long[] hash = hash(line);
                sums[bucket(hash)] += side == 0 ? hash[1] | 1 : -(hash[1] | 1);
                inOrder[side] = 31 * inOrder[side] + hash[1];
              });
    }
    BitSet chosen = new BitSet();
    for (CapturedTable side : sides) {
      int[] room = {SHOWN};
      side.forEach(
          line -> {
            int bucket = bucket(hash(line));
            if (room[0] > 0 && sums[bucket] != 0 && !chosen.get(bucket)) {
              chosen.set(bucket);
              room[0]--;
            }
          });
    }
    return new Comparison(
        table,
        expected.rows(),
        actual.rows(),
        inOrder[0] == inOrder[1],
        differences(sides, chosen));
  }

  private static List<Difference> differences(List<CapturedTable> sides, BitSet buckets)
      throws IOException {
    Map<String, long[]> counts = new LinkedHashMap<>();
    for (int i = 0; i < sides.size() && !buckets.isEmpty(); i++) {
      int side = i;
      sides
          .get(side)
          .forEach(
              line -> {
                if (buckets.get(bucket(hash(line)))) {
                  counts.computeIfAbsent(line.getString(0), first -> new long[2])[side]++;
                }
              });
    }
    return counts.entrySet().stream()
        .filter(row -> row.getValue()[0] != row.getValue()[1])
        .map(row -> new Difference(row.getKey(), row.getValue()[0], row.getValue()[1]))
        .limit(2L * SHOWN)
        .toList();
  }

  private static long[] hash(Row line) {
    return MurmurHash3.hash128x64(line.array(0), line.offset(0), line.length(0), 1);
  }

  private static int bucket(long[] hash) {
    return (int) (hash[0] & (BUCKETS - 1));
  }

  public boolean same() {
    return differences.isEmpty() && expectedRows == actualRows;
  }
}
