package io.tablemr.resolvers.files;

import io.tablemr.resolvers.ResolverSpec;
import io.tablemr.resolvers.RowEncoder;
import io.tablemr.resolvers.Target;
import java.io.Closeable;
import java.io.IOException;

/** An open file, read record by record. */
public interface RecordFile extends Closeable {
  /** Makes the encoder that suits this file's records. */
  RowEncoder encoder(ResolverSpec spec, Target target);

  /** Moves to the next record. It throws if the file ends before it should. */
  boolean next() throws IOException;

  Object key();

  Object value();
}
