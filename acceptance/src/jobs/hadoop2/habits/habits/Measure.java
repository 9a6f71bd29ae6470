package habits;

/** A job's own output class, which prints as {@code habits.Measure@1a2b}. */
public class Measure {
  final int bytes;

  Measure(int bytes) {
    this.bytes = bytes;
  }

  /** Prints as two fields. */
  static class Printable extends Measure {
    Printable(int bytes) {
      super(bytes);
    }

    @Override
    public String toString() {
      return bytes + "\t" + (bytes % 2 == 0 ? "even" : "odd");
    }
  }
}
