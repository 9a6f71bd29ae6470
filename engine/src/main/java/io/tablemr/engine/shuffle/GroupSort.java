package io.tablemr.engine.shuffle;

/**
 * Sorts a buffer's entries and lays them out as a chunk. Values of the same key bytes keep their
 * order of arrival.
 */
final class GroupSort {
  private final RecordBuffer buffer;
  private final int partitions;
  private final int[] offsets;
  private final Sizes sizes;

  private GroupSort(RecordBuffer buffer, int partitions) {
    this.buffer = buffer;
    this.partitions = partitions;
    this.offsets = new int[partitions + 1];
    this.sizes = new Sizes(partitions);
  }

  static Chunk sort(RecordBuffer buffer, EntryKeys keys, int partitions, Runnable pulse) {
    GroupSort sort = new GroupSort(buffer, partitions);
    int[] sorted = sort.sortEntries(keys, pulse);
    byte[] out = new byte[sort.offsets[partitions]];
    sort.layOutEntries(sorted, out);
    sort.scatterLaterValues(out);
    return new Chunk(out, sort.offsets, sort.sizes);
  }

  private int[] sortEntries(EntryKeys keys, Runnable pulse) {
    int[] ends = measurePartitions();
    int[] numbers = new int[buffer.entryCount()];
    for (int number = 0; number < numbers.length; number++) {
      numbers[ends[buffer.partition(buffer.entry(number))]++] = number;
    }
    KeySorter sorter = new KeySorter(keys, numbers, pulse);
    for (int partition = 0; partition < partitions; partition++) {
      sorter.sort(partition == 0 ? 0 : ends[partition - 1], ends[partition]);
    }
    return numbers;
  }

  /** Fills in the offsets, and returns how many entries come before each partition. */
  private int[] measurePartitions() {
    int[] starts = new int[partitions + 1];
    for (int number = 0; number < buffer.entryCount(); number++) {
      int entry = buffer.entry(number);
      int partition = buffer.partition(entry);
      int keyLength = buffer.keyLength(entry);
      int valueLength = buffer.valueLength(entry);
      int repeats = buffer.repeats(entry);
      starts[partition + 1]++;
      offsets[partition + 1] +=
          RunFormat.groupOverhead(keyLength)
              + RunFormat.itemSize(valueLength, repeats)
              + buffer.laterBytes(entry);
      sizes.add(partition, keyLength, valueLength, repeats);
    }
    for (int partition = 0; partition < partitions; partition++) {
      starts[partition + 1] += starts[partition];
      offsets[partition + 1] += offsets[partition];
    }
    return starts;
  }

  /** Writes keys and first values, and leaves a gap after each for the key's later values. */
  private void layOutEntries(int[] sorted, byte[] out) {
    byte[] bytes = buffer.bytes();
    int at = 0;
    for (int number : sorted) {
      int entry = buffer.entry(number);
      at = RunFormat.putKey(out, at, bytes, buffer.keyStart(entry), buffer.keyLength(entry));
      at =
          RunFormat.putItem(
              out,
              at,
              bytes,
              buffer.valueStart(entry),
              buffer.valueLength(entry),
              buffer.repeats(entry));
      int gap = buffer.laterBytes(entry);
      buffer.setDestination(entry, at);
      at += gap;
      out[at++] = RunFormat.END;
    }
  }

  private void scatterLaterValues(byte[] out) {
    byte[] later = buffer.later().array();
    int end = buffer.later().length();
    for (int at = 0; at < end; ) {
      int entry = Bytes.getInt(later, at);
      at += Integer.BYTES;
      int valueLength = RunFormat.valueLength(Bytes.getVarint(later, at));
      int itemBytes = RunFormat.itemSize(valueLength, 1);
      int destination = buffer.destination(entry);
      System.arraycopy(later, at, out, destination, itemBytes);
      buffer.setDestination(entry, destination + itemBytes);
      sizes.add(buffer.partition(entry), buffer.keyLength(entry), valueLength, 1);
      at += itemBytes;
    }
  }
}
