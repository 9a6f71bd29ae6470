package io.tablemr.adapter.input;

import io.tablemr.resolvers.ResolverSpec;
import io.tablemr.resolvers.Resolvers;
import io.tablemr.resolvers.RowDecoder;
import io.tablemr.store.Column;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * A table that a job reads as one file, with no file made.
 *
 * @param rowsBySplit how many rows each split had, by its start; a retry counts once
 */
record PlannedFile(
    String table,
    ResolverSpec resolver,
    Reading reading,
    List<Column> columns,
    SplitRows rows,
    Map<Long, Long> rowsBySplit)
    implements Serializable {

  RowDecoder decoder(Configuration conf) {
    return Resolvers.decoder(resolver, reading.shape(conf), table, columns);
  }
}
