package io.tablemr.benchmarks;

import io.tablemr.acceptance.Folder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;

/** Stands for a bag of lines: equal whatever their order, and however they are cut into files. */
record Digest(long lines, long hashSum) {
  static final Digest EMPTY = new Digest(0, 0);

  /** Of a file, or of a folder's part files. */
  static Digest of(Path path) {
    if (!Files.isDirectory(path)) {
      return reading(path, Digest::of);
    }
    return new Folder(path)
        .names().stream().map(name -> of(path.resolve(name))).reduce(EMPTY, Digest::plus);
  }

  static Digest of(Stream<String> lines) {
    return lines.map(line -> new Digest(1, hash(line))).reduce(EMPTY, Digest::plus);
  }

  static Digest reading(Path file, Function<Stream<String>, Digest> digest) {
    try (Stream<String> lines = Files.lines(file)) {
      return digest.apply(lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void mustEqual(Digest expected, String whose) {
    if (!equals(expected)) {
      throw new AssertionError("The output of " + whose + " is " + this + ", not " + expected);
    }
  }

  private Digest plus(Digest other) {
    return new Digest(lines + other.lines, hashSum + other.hashSum);
  }

  /** Not linear in the characters, or a count moved from one word to another would cancel out. */
  private static long hash(String line) {
    long hash = line.length();
    for (int i = 0; i < line.length(); i++) {
      hash = (hash ^ line.charAt(i)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return hash;
  }
}
