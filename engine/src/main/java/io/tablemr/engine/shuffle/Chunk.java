package io.tablemr.engine.shuffle;

/**
 * Sorted records in the {@link RunFormat}, a segment for each partition.
 *
 * @param offsets where each partition starts, and the last one ends
 */
@SuppressWarnings("ArrayRecordComponent")
record Chunk(byte[] bytes, int[] offsets, Sizes sizes) {
  int partitions() {
    return sizes.partitions();
  }

  int length(int partition) {
    return offsets[partition + 1] - offsets[partition];
  }

  RunReader open(int partition) {
    return new RunReader(bytes, offsets[partition], offsets[partition + 1]);
  }
}
