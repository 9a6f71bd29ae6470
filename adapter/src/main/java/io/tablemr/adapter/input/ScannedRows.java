package io.tablemr.adapter.input;

import io.tablemr.resolvers.RowDecoder;
import io.tablemr.store.Row;
import io.tablemr.store.RowReader;
import io.tablemr.store.Scan;
import io.tablemr.store.Store;
import io.tablemr.store.StoreAddress;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;

/**
 * Rows that tasks read straight from the store. The file's length is an estimate, and a split gets
 * the same share of the table as it has of that length.
 */
final class ScannedRows implements SplitRows {
  private static final long serialVersionUID = 1L;
  private static final String PASSWORD_ALIAS = "tablemr.store.password";
  private static final int SAMPLES = 4;
  private static final int SAMPLE_ROWS = 256;
  private static final int SAMPLE_BYTES = 1 << 20;

  private final transient Scan scan;
  private final long length;
  private final long headerBytes;
  private String token;
  private String url;
  private String user;

  ScannedRows(Scan scan, long length, long headerBytes) {
    this.scan = scan;
    this.length = length;
    this.headerBytes = headerBytes;
  }

  /** Guesses the length of the file from a few rows in several parts of the table. */
  static long estimateLength(Scan scan, RowDecoder decoder) throws IOException {
    long total = Math.max(SAMPLES, scan.estimatedRows() / SAMPLE_ROWS);
    long rows = 0;
    long bytes = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
      long from = total * (2L * sample + 1) / (2 * SAMPLES);
      long limit = bytes + SAMPLE_BYTES;
      try (RowReader reader = scan.openSlice(from, from + 1, total)) {
        for (Row row = reader.next(); row != null && bytes < limit; row = reader.next()) {
          rows++;
          bytes += decoder.measure(row);
        }
      }
    }
    return rows == 0 ? 0 : (long) ((double) bytes / rows * scan.estimatedRows());
  }

  /** Lets tasks in other processes read the same snapshot. The password stays out of job.xml. */
  void share(String sharedToken, StoreAddress address, Credentials credentials) {
    token = sharedToken;
    url = address.url();
    user = address.user();
    if (address.password() != null) {
      credentials.addSecretKey(
          new Text(PASSWORD_ALIAS), address.password().getBytes(StandardCharsets.UTF_8));
    }
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public Range open(
      long from, long to, RowDecoder decoder, Configuration conf, Credentials credentials)
      throws IOException {
    long start = Math.min(from, length);
    long end = Math.min(to, length);
    RowReader rows =
        scan == null ? attach(start, end, credentials) : scan.openSlice(start, end, length);
    return from == 0
        ? new Range(rows, headerBytes, 0, UNKNOWN)
        : new Range(rows, from, UNKNOWN, UNKNOWN);
  }

  private RowReader attach(long start, long end, Credentials credentials) throws IOException {
    byte[] secret = credentials.getSecretKey(new Text(PASSWORD_ALIAS));
    String password = secret == null ? null : new String(secret, StandardCharsets.UTF_8);
    Store store = Store.open(StoreAddress.of(url, user, password));
    RowReader rows;
    try {
      rows = store.attach(token).openSlice(start, end, length);
    } catch (IOException | RuntimeException e) {
      store.close();
      throw e;
    }
    return new RowReader() {
      @Override
      public Row next() throws IOException {
        return rows.next();
      }

      @Override
      public void close() throws IOException {
        try (store) {
          rows.close();
        }
      }
    };
  }
}
