package com.hadoop.compression.lzo;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * LZO blocks, for shuffles and SequenceFiles, under the class name that jobs and file headers use.
 * Every text job makes one of each codec, so the library is not loaded until there is work for it.
 */
public class LzoCodec extends Configured implements CompressionCodec {
  @Override
  public CompressionOutputStream createOutputStream(OutputStream out) throws IOException {
    return blocks().createOutputStream(out);
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor unused)
      throws IOException {
    return createOutputStream(out);
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in) throws IOException {
    return blocks().createInputStream(in);
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in, Decompressor unused)
      throws IOException {
    return createInputStream(in);
  }

  @Override
  public Class<? extends Compressor> getCompressorType() {
    return blocks().getCompressorType();
  }

  @Override
  public Compressor createCompressor() {
    return blocks().createCompressor();
  }

  @Override
  public Class<? extends Decompressor> getDecompressorType() {
    return blocks().getDecompressorType();
  }

  @Override
  public Decompressor createDecompressor() {
    return blocks().createDecompressor();
  }

  @Override
  public String getDefaultExtension() {
    return ".lzo_deflate";
  }

  private CompressionCodec blocks() {
    io.airlift.compress.lzo.LzoCodec codec = new io.airlift.compress.lzo.LzoCodec();
    if (getConf() != null) {
      codec.setConf(getConf());
    }
    return codec;
  }
}
