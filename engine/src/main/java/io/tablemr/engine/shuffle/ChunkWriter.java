package io.tablemr.engine.shuffle;

import java.util.Arrays;

/** Builds a chunk record by record, in the order of the partitions. */
final class ChunkWriter {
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

  void startGroup(int ofPartition, byte[] bytes, int start, int length) {
    moveTo(ofPartition);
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
    moveTo(sizes.partitions());
    return new Chunk(Arrays.copyOf(out.array(), out.length()), offsets, sizes);
  }

  private void moveTo(int nextPartition) {
    if (inGroup) {
      out.write(RunFormat.END);
    }
    while (partition < nextPartition) {
      offsets[++partition] = out.length();
    }
  }
}
