package io.tablemr.engine.shuffle;

import java.util.Arrays;

/** Builds a chunk record by record, in the order of the partitions. */
final class ChunkWriter implements Combiner.Sink {
  private final Arena out;
  private final int[] offsets;
  private final Sizes sizes;
  private int partition;
  private int keyLength;

  private boolean inGroup;

  /** Builds in {@code out}, which must be empty. */
  ChunkWriter(Arena out, int partitions) {
    this.out = out;
    this.offsets = new int[partitions + 1];
    this.sizes = new Sizes(partitions);
  }

  @Override
  public void add(byte[] bytes, int ofKey, int ofValue) {
    startGroup(bytes, 0, ofKey);
    addValue(bytes, ofKey, ofValue);
  }

  void startGroup(byte[] bytes, int start, int length) {
    endGroup();
    out.writeVarint(length);
    out.write(bytes, start, length);
    keyLength = length;

    inGroup = true;
  }

  void addValue(byte[] bytes, int start, int length) {
    int at = out.claim(RunFormat.itemSize(length, 1));
    RunFormat.putItem(out.array(), at, bytes, start, length, 1);
    sizes.add(partition, keyLength, length, 1);
  }

  Chunk finish() {
    startPartition(sizes.partitions());
    return new Chunk(Arrays.copyOf(out.array(), out.length()), offsets, sizes);
  }

  /** Does nothing if that partition has been started. */
  void startPartition(int next) {
    while (partition < next) {
      endGroup();
      offsets[++partition] = out.length();
    }
  }

  private void endGroup() {
    if (inGroup) {
      out.write(RunFormat.END);
      inGroup = false;
    }
  }
}
