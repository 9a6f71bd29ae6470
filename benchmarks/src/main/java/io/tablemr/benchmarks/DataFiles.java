package io.tablemr.benchmarks;

import io.tablemr.acceptance.Folder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Generates each input once, from the seed. */
final class DataFiles {
  private final Folder folder;
  private final long seed;
  private final Vocabulary vocabulary;

  DataFiles(Folder folder, long seed) {
    this.folder = folder;
    this.seed = seed;
    vocabulary = new Vocabulary(new SplittableRandom(seed));
  }

  Path of(Data data) {
    Path file = folder.resolve(data.name() + ".txt");
    if (!Files.exists(file)) {
      SplittableRandom random = new SplittableRandom(seed).split();
      try (Writer out = Files.newBufferedWriter(file)) {
        for (long row = 0; row < data.rows(); row++) {
          out.append(data.line(row, vocabulary, random)).append('\n');
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return file;
  }
}
