package io.tablemr.engine.cache;

import io.tablemr.base.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;

/** Makes a real file or folder of a Hadoop path. All of it is executable, as on a cluster. */
final class LocalCopy {
  private static final int BUFFER_BYTES = 64 << 10;

  private LocalCopy() {}

  static void make(FileSystem fileSystem, FileStatus source, Path target, boolean unpack)
      throws IOException {
    Files.createDirectories(target.getParent());
    String name = target.getFileName().toString().toLowerCase(Locale.ROOT);
    boolean zip = name.endsWith(".zip") || name.endsWith(".jar");
    boolean tar = name.endsWith(".tar") || name.endsWith(".tar.gz") || name.endsWith(".tgz");
    if (unpack && source.isFile() && (zip || tar)) {
      Path packed = target.resolveSibling("packed-" + name);
      copy(fileSystem, source, packed);
      Files.createDirectory(target);
      if (zip) {
        FileUtil.unZip(packed.toFile(), target.toFile());
      } else {
        FileUtil.unTar(packed.toFile(), target.toFile());
      }
      Files.delete(packed);
    } else {
      copy(fileSystem, source, target);
    }
    try (Stream<Path> files = Files.walk(target)) {
      files.filter(file -> !Files.isSymbolicLink(file)).forEach(LocalCopy::makeExecutable);
    }
  }

  private static void makeExecutable(Path file) {
    file.toFile().setExecutable(true);
  }

  private static void copy(FileSystem fileSystem, FileStatus source, Path target)
      throws IOException {
    if (source.isDirectory()) {
      Files.createDirectory(target);
      for (FileStatus child : fileSystem.listStatus(source.getPath())) {
        copy(fileSystem, child, target.resolve(child.getPath().getName()));
      }
      return;
    }
    try (InputStream in = fileSystem.open(source.getPath());
        OutputStream out = Files.newOutputStream(target)) {
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int count; (count = in.read(buffer)) >= 0; ) {
        write(out, buffer, count);
      }
    }
  }

  private static void write(OutputStream out, byte[] buffer, int count) {
    try {
      out.write(buffer, 0, count);
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
  }
}
