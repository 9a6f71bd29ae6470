package io.tablemr.engine.shuffle;

import java.util.Arrays;

/**
 * Holds serialized map output, grouped by partition and key bytes so that only distinct keys need
 * sorting. Where keys turn out hardly to repeat, it stops looking them up.
 *
 * <pre>
 * entries: keyLength:4 valueLength:4 partition:4 repeats:4 laterBytes:4 key firstValue ...
 * later:   entry:4 item ...
 * </pre>
 *
 * An entry is named by its position. A value that equals all earlier ones of its key only bumps
 * {@code repeats}; any other is logged in {@code later} as an item of the {@link RunFormat}.
 */
final class RecordBuffer {
  /** The most records whose order of arrival is remembered. */
  static final int MAX_ARRIVALS = 1 << 18;

  /** In place of a position in {@code later}: the entry's first value. */
  static final int FIRST_VALUE = -1;

  private static final int KEY_LENGTH = 0;
  private static final int VALUE_LENGTH = 4;
  private static final int PARTITION = 8;
  private static final int REPEATS = 12;
  private static final int LATER_BYTES = 16;
  private static final int HEADER_BYTES = 20;

  private static final int FIRST_SAMPLE_RECORDS = 1 << 15;
  private static final int MAX_RECORDS = 1 << 30;
  private static final int BIG_RECORD_BYTES = 4 << 20;
  private static final int INITIAL_ENTRIES = 256;

  private final Arena entries;
  private final Arena later = new Arena();
  private final int limitBytes;
  private final int sortBytesPerEntry;
  private final int copiesOfKey;

  /** Open addressing: a key's hash in the high half, its entry plus one in the low half. */
  private long[] slots = new long[2 * INITIAL_ENTRIES];

  private int[] positions = new int[INITIAL_ENTRIES];
  private long[] arrivals = new long[INITIAL_ENTRIES];
  private int entryCount;
  private int records;
  private int entriesEnd;
  private long usedBytes;
  private boolean grouping = true;

  /**
   * @param entries where callers serialize each record
   * @param limitBytes memory for the records, for sorting them and for their sorted copy
   * @param sortsObjects whether the sort will hold every key as an object
   */
  RecordBuffer(Arena entries, int limitBytes, boolean sortsObjects) {
    this.entries = entries;
    this.limitBytes = limitBytes;
    this.sortBytesPerEntry = sortsObjects ? 112 : 28;
    this.copiesOfKey = sortsObjects ? 3 : 2;
  }

  /** Starts a record, in place of one whose serialization failed. Its key and value follow. */
  void begin() {
    entries.truncate(entriesEnd);
    entries.claim(HEADER_BYTES);
  }

  /** Ends the record, and says whether the buffer is now full. */
  boolean end(int valueStart, int partition) {
    int keyStart = entriesEnd + HEADER_BYTES;
    int keyLength = valueStart - keyStart;
    int valueLength = entries.length() - valueStart;
    int entry = grouping ? lookUp(keyStart, keyLength, partition) : entriesEnd;
    int value = FIRST_VALUE;
    if (entry == entriesEnd) {
      addEntry(keyLength, valueLength, partition);
    } else {
      value = addValue(entry, valueStart, valueLength);
    }
    if (records < MAX_ARRIVALS) {
      noteArrival(entry, value);
    }
    return ++records == MAX_RECORDS
        || usedBytes >= limitBytes
        || keyLength + valueLength >= BIG_RECORD_BYTES;
  }

  /** Returns the key's entry; for a new key, the entry that the caller is about to add. */
  private int lookUp(int keyStart, int keyLength, int partition) {
    byte[] bytes = entries.array();
    long[] table = slots;
    int mask = table.length - 1;
    int hash = Bytes.hash(bytes, keyStart, keyLength, partition);
    for (int i = hash & mask; ; i = (i + 1) & mask) {
      long slot = table[i];
      if (slot == 0) {
        table[i] = (long) hash << 32 | (entriesEnd + 1);
        return entriesEnd;
      }
      int entry = (int) slot - 1;
      if ((int) (slot >>> 32) == hash
          && keyLength(entry) == keyLength
          && partition(entry) == partition
          && Bytes.same(bytes, entry + HEADER_BYTES, keyStart, keyLength)) {
        return entry;
      }
    }
  }

  private void addEntry(int keyLength, int valueLength, int partition) {
    int entry = entriesEnd;
    set(entry, KEY_LENGTH, keyLength);
    set(entry, VALUE_LENGTH, valueLength);
    set(entry, PARTITION, partition);
    set(entry, REPEATS, 1);
    set(entry, LATER_BYTES, 0);
    if (entryCount == positions.length) {
      positions = Arrays.copyOf(positions, 2 * entryCount);
    }
    positions[entryCount++] = entry;
    entriesEnd = entries.length();
    usedBytes +=
        HEADER_BYTES + sortBytesPerEntry + (long) copiesOfKey * keyLength + 2L * valueLength;
    if (grouping) {
      usedBytes += 2 * Long.BYTES;
      if (2 * entryCount > slots.length) {
        growSlots();
      }
    }
  }

  private int addValue(int entry, int valueStart, int valueLength) {
    byte[] bytes = entries.array();
    int laterBytes = laterBytes(entry);
    if (laterBytes == 0
        && valueLength(entry) == valueLength
        && Bytes.same(bytes, valueStart(entry), valueStart, valueLength)) {
      set(entry, REPEATS, repeats(entry) + 1);
      return FIRST_VALUE;
    }
    int itemBytes = RunFormat.itemSize(valueLength, 1);
    int at = later.claim(Integer.BYTES + itemBytes);
    Bytes.putInt(later.array(), at, entry);
    RunFormat.putItem(later.array(), at + Integer.BYTES, bytes, valueStart, valueLength, 1);
    set(entry, LATER_BYTES, laterBytes + itemBytes);
    usedBytes += Integer.BYTES + 2L * itemBytes;
    return at + Integer.BYTES;
  }

  private void noteArrival(int entry, int value) {
    if (records == arrivals.length) {
      arrivals = Arrays.copyOf(arrivals, 4 * records);
    }
    arrivals[records] = (long) value << 32 | entry;
    // Both shares are what about half a million equally likely keys would give.
    if ((records == FIRST_SAMPLE_RECORDS && entryCount > 0.97 * records)
        || (records == MAX_ARRIVALS - 1 && entryCount > 0.78 * records)) {
      grouping = false;
    }
  }

  private void growSlots() {
    long[] table = new long[2 * slots.length];
    int mask = table.length - 1;
    for (long slot : slots) {
      if (slot != 0) {
        int i = (int) (slot >>> 32) & mask;
        while (table[i] != 0) {
          i = (i + 1) & mask;
        }
        table[i] = slot;
      }
    }
    slots = table;
  }

  void clear() {
    entries.clear(limitBytes * 2 / 3);
    later.clear(limitBytes * 2 / 3);
    Arrays.fill(slots, 0);
    entryCount = 0;
    records = 0;
    entriesEnd = 0;
    usedBytes = 0;
    grouping = true;
  }

  int records() {
    return records;
  }

  /** Whether records with the same key bytes are identical throughout. */
  boolean keysDetermineValues() {
    return grouping && later.length() == 0;
  }

  int entryCount() {
    return entryCount;
  }

  /** Entries are numbered as they are added. */
  int entry(int number) {
    return positions[number];
  }

  int numberOf(int entry) {
    return Arrays.binarySearch(positions, 0, entryCount, entry);
  }

  int entryOfRecord(int record) {
    return (int) arrivals[record];
  }

  /** Where the record's item is in {@link #later}, or {@link #FIRST_VALUE}. */
  int itemOfRecord(int record) {
    return (int) (arrivals[record] >> 32);
  }

  byte[] bytes() {
    return entries.array();
  }

  Arena later() {
    return later;
  }

  int keyStart(int entry) {
    return entry + HEADER_BYTES;
  }

  int keyLength(int entry) {
    return get(entry, KEY_LENGTH);
  }

  int valueStart(int entry) {
    return keyStart(entry) + keyLength(entry);
  }

  int valueLength(int entry) {
    return get(entry, VALUE_LENGTH);
  }

  int partition(int entry) {
    return get(entry, PARTITION);
  }

  int repeats(int entry) {
    return get(entry, REPEATS);
  }

  int laterBytes(int entry) {
    return get(entry, LATER_BYTES);
  }

  /** Once the entry is laid out, the same field says where its next later value goes. */
  void setDestination(int entry, int position) {
    set(entry, LATER_BYTES, position);
  }

  int destination(int entry) {
    return get(entry, LATER_BYTES);
  }

  private int get(int entry, int field) {
    return Bytes.getInt(entries.array(), entry + field);
  }

  private void set(int entry, int field, int value) {
    Bytes.putInt(entries.array(), entry + field, value);
  }
}
