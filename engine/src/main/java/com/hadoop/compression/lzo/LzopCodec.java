package com.hadoop.compression.lzo;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;

/** The file format of the {@code lzop} program. */
public class LzopCodec extends LzoCodec {
  @Override
  public CompressionOutputStream createOutputStream(OutputStream out) throws IOException {
    return new io.airlift.compress.lzo.LzopCodec().createOutputStream(out);
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in) throws IOException {
    return LzopInputStream.open(in);
  }

  @Override
  public String getDefaultExtension() {
    return ".lzo";
  }
}
