package io.tablemr.engine.shuffle;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.WritableComparable;

/** Compares the keys of a buffer's entries, by entry number. */
final class EntryKeys {
  private final RecordBuffer buffer;
  private final KeyOrder order;
  private WritableComparable<?>[] objects = new WritableComparable<?>[0];

  EntryKeys(RecordBuffer buffer, KeyOrder order) {
    this.buffer = buffer;
    this.order = order;
  }

  /**
   * Prepares for what the buffer now holds. Key objects are reused from one filling to the next.
   */
  void load() throws IOException {
    if (!order.comparesObjects()) {
      return;
    }
    objects = Arrays.copyOf(objects, buffer.entryCount());
    for (int number = 0; number < objects.length; number++) {
      int entry = buffer.entry(number);
      objects[number] =
          order.deserialize(
              buffer.bytes(), buffer.keyStart(entry), buffer.keyLength(entry), objects[number]);
    }
  }

  int compare(int a, int b) {
    return order.comparesObjects()
        ? order.compareObjects(objects[a], objects[b])
        : compareRaw(a, b);
  }

  /** Asks the comparator just as Hadoop does, so with two objects even for one entry. */
  int compareRaw(int a, int b) {
    int first = buffer.entry(a);
    int second = buffer.entry(b);
    return order.compareRaw(
        buffer.bytes(),
        buffer.keyStart(first),
        buffer.keyLength(first),
        buffer.keyStart(second),
        buffer.keyLength(second));
  }

  /** Null where the comparator's order is not known. */
  KeyPrefix prefix() {
    return order.prefix();
  }

  long word(int number, int depth) {
    int entry = buffer.entry(number);
    return order
        .prefix()
        .word(buffer.bytes(), buffer.keyStart(entry), buffer.keyLength(entry), depth);
  }
}
