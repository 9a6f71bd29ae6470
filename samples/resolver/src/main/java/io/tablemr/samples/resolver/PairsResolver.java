package io.tablemr.samples.resolver;

import io.tablemr.resolvers.Fields;
import io.tablemr.resolvers.Resolver;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Shows a row as a line of pairs, such as {@code path=/a&status=404}, that leaves NULLs out. */
public final class PairsResolver implements Resolver<Writable, Text> {
  private String separator = "&";

  @Override
  public void configure(Map<String, String> properties, Configuration conf) {
    separator = properties.getOrDefault("pairs.separator", separator);
  }

  @Override
  public Writable createKey() {
    return new LongWritable();
  }

  @Override
  public Text createValue() {
    return new Text();
  }

  @Override
  public void read(Fields row, Writable offset, Text line) {
    StringJoiner pairs = new StringJoiner(separator);
    for (String column : row.names()) {
      String value = row.get(column, String.class);
      if (value != null) {
        pairs.add(column + "=" + value);
      }
    }
    line.set(pairs.toString());
  }

  @Override
  public void write(Writable nothing, Text line, Fields row) {
    for (String pair : line.toString().split(Pattern.quote(separator), -1)) {
      int equals = pair.indexOf('=');
      row.set(pair.substring(0, equals), pair.substring(equals + 1));
    }
  }
}
