package guava;

import com.google.common.base.CharMatcher;
import com.google.common.base.Objects;
import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterators;
import com.google.common.io.Closeables;
import java.io.StringReader;

/** Uses the Guava 11 that Hadoop 2 gave it, and does not ship it. */
public class Calls {
  public static void main(String[] args) {
    Stopwatch watch = new Stopwatch().start();
    Objects.ToStringHelper text = Objects.toStringHelper("Seen");
    for (String arg : args) {
      text.add("arg", CharMatcher.WHITESPACE.trimFrom(arg));
    }
    text.add("any", Objects.firstNonNull(null, Iterators.emptyIterator().hasNext()));
    Closeables.closeQuietly(new StringReader(""));
    System.out.println(text.add("timed", watch.elapsedMillis() >= 0));
  }
}
