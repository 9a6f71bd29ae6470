package io.tablemr.hooks;

import io.airlift.compress.zstd.ZstdCodec;
import org.apache.hadoop.io.compress.CompressionCodec;

/** Hadoop's zstd codec needs a native library, so its work goes to one that does not. */
public final class ZstdHooks {
  private ZstdHooks() {}

  public static CompressionCodec codec() {
    return new ZstdCodec();
  }
}
