package io.tablemr.resolvers;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * A user's own way between rows and records. A mapping entry names the class, which needs a
 * constructor with no arguments and is loaded from the job's classpath. An instance serves one
 * task, on one thread. Implement reading, writing or both.
 *
 * @param <K> the job's key
 * @param <V> the job's value
 */
public interface Resolver<K, V> {
  /** Called first, with the mapping entry's properties and the job's configuration. */
  default void configure(Map<String, String> properties, Configuration conf) {}

  /** Makes a key for {@link #read} to fill. A LongWritable is set to the row's offset first. */
  default K createKey() {
    throw new UnsupportedOperationException("createKey");
  }

  default V createValue() {
    throw new UnsupportedOperationException("createValue");
  }

  /** Fills a key and a value from a row. */
  default void read(Fields row, K key, V value) {
    throw new UnsupportedOperationException("read");
  }

  /** Fills a row, all NULL at first, from what the job wrote. */
  default void write(K key, V value, Fields row) {
    throw new UnsupportedOperationException("write");
  }
}
