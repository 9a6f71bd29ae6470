package io.tablemr.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A working folder, with the file chores that tests repeat. Names are relative to it. */
public record Folder(Path path) {
  /** Makes the folder if it is missing. */
  public Folder {
    try {
      Files.createDirectories(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path resolve(String name) {
    return path.resolve(name);
  }

  public Folder folder(String name) {
    return new Folder(resolve(name));
  }

  public Path write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  public Path write(String name, List<String> lines) {
    return write(name, lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
  }

  public Path write(String name, byte[] bytes) {
    try {
      Files.createDirectories(resolve(name).getParent());
      return Files.write(resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String read(String name) {
    try {
      return new String(Files.readAllBytes(resolve(name)), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The sorted names in this folder, less those that Hadoop hides. */
  public List<String> names() {
    try (Stream<Path> files = Files.list(path)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.startsWith(".") && !name.startsWith("_"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines of the files whose names start with the prefix, in name order. */
  public List<String> lines(String prefix) {
    return names().stream()
        .filter(name -> name.startsWith(prefix))
        .flatMap(name -> read(name).lines())
        .toList();
  }

  /** Removes the folder and all that it holds. */
  public void delete() {
    try (Stream<Path> files = Files.walk(path)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
