package io.tablemr.store.scan;

import io.tablemr.store.Column;
import io.tablemr.store.database.Relation;
import io.tablemr.store.dialect.Dialect;
import io.tablemr.store.dialect.Extent;
import io.tablemr.store.spool.SpoolFormat;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The SQL of a scan, in the pieces from which each slice's is made.
 *
 * @param position the pseudo-column that slices are ranges of
 * @param extent present if the scan can be sliced
 */
record ScanPlan(
    String table,
    List<Column> columns,
    String select,
    List<String> conditions,
    String order,
    String position,
    Optional<Extent> extent) {

  String whole() {
    return select + Relation.where(conditions) + order;
  }

  /** The query for a slice, or nothing if no position falls in it. */
  Optional<String> slice(Dialect dialect, long from, long to, long total) {
    if (from < 0 || from > to || to > total || total <= 0) {
      throw new IllegalArgumentException("No such slice: " + from + " to " + to + " of " + total);
    }
    BigInteger first = boundary(from, total);
    BigInteger last = boundary(to, total).subtract(BigInteger.ONE);
    if (first.compareTo(last) > 0) {
      return Optional.empty();
    }
    List<String> all = new ArrayList<>(conditions);
    all.add(dialect.within(position, new Extent(first.longValueExact(), last.longValueExact())));
    return Optional.of(select + Relation.where(all) + order);
  }

  void write(DataOutputStream out) throws IOException {
    SpoolFormat.writeString(out, table);
    SpoolFormat.writeColumns(out, columns);
    for (String piece : List.of(select, String.join(" AND ", conditions), order, position)) {
      SpoolFormat.writeString(out, piece);
    }
    out.writeLong(extent.orElseThrow().first());
    out.writeLong(extent.orElseThrow().last());
  }

  static ScanPlan read(DataInputStream in) throws IOException {
    return new ScanPlan(
        SpoolFormat.readString(in),
        SpoolFormat.readColumns(in),
        SpoolFormat.readString(in),
        Optional.of(SpoolFormat.readString(in)).filter(text -> !text.isEmpty()).stream().toList(),
        SpoolFormat.readString(in),
        SpoolFormat.readString(in),
        Optional.of(new Extent(in.readLong(), in.readLong())));
  }

  /** Positions may be a key's values, and so span all of a long. */
  private BigInteger boundary(long part, long total) {
    Extent all = extent.orElseThrow(() -> new IllegalStateException("This scan has no slices."));
    BigInteger first = BigInteger.valueOf(all.first());
    BigInteger span = BigInteger.valueOf(all.last()).subtract(first).add(BigInteger.ONE);
    return first.add(span.multiply(BigInteger.valueOf(part)).divide(BigInteger.valueOf(total)));
  }
}
