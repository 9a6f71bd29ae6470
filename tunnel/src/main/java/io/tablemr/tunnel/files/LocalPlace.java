package io.tablemr.tunnel.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.tablemr.base.Scratch;
import io.tablemr.base.UserError;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** A path on this machine. */
public record LocalPlace(Path path) implements Place {
  static LocalPlace of(String typed) {
    try {
      // Inside a script, no shell has expanded the tilde.
      return new LocalPlace(
          typed.startsWith("~/")
              ? Path.of(System.getProperty("user.home"), typed.substring(2))
              : Path.of(typed));
    } catch (InvalidPathException e) {
      throw UserError.usage(typed + " is not a path: " + e.getReason() + ".");
    }
  }

  @Override
  public String name() {
    return path.getFileName() == null ? "" : path.getFileName().toString();
  }

  @Override
  public Place child(String name) {
    return new LocalPlace(path.resolve(name));
  }

  @Override
  public Place sibling(String name) {
    return new LocalPlace(path.resolveSibling(name));
  }

  @Override
  public boolean exists() {
    return Files.exists(path);
  }

  @Override
  public boolean isFolder() {
    return Files.isDirectory(path);
  }

  @Override
  public boolean isStream() {
    return path.equals(Path.of("/dev/stdout"))
        || path.startsWith("/dev/fd")
        || (exists() && !isFolder() && !Files.isRegularFile(path));
  }

  @Override
  public long size() throws IOException {
    return Files.size(path);
  }

  @Override
  public List<Place> children() throws IOException {
    return matching("*");
  }

  @Override
  public List<Place> matches() throws IOException {
    if (exists() || path.getFileName() == null) {
      return exists() ? List.of(this) : List.of();
    }
    List<Place> found = new ArrayList<>();
    Path above = path.getParent() == null ? Path.of("") : path.getParent();
    for (Place folder : new LocalPlace(above).matches()) {
      if (folder.isFolder()) {
        found.addAll(((LocalPlace) folder).matching(name()));
      }
    }
    return found;
  }

  @Override
  public Place followLinks() throws IOException {
    return Files.isSymbolicLink(path) && exists() ? new LocalPlace(path.toRealPath()) : this;
  }

  @Override
  public InputStream open() throws IOException {
    return new FileInputStream(path.toFile());
  }

  @Override
  public OutputStream create() throws IOException {
    if (isStream()) {
      return new FileOutputStream(path.toFile(), true);
    }
    new LocalPlace(path.toAbsolutePath().getParent()).makeFolder();
    return new FileOutputStream(path.toFile());
  }

  @Override
  public void sync() throws IOException {
    if (isFolder()) {
      for (Place child : children()) {
        child.sync();
      }
    } else {
      try (FileOutputStream file = new FileOutputStream(path.toFile(), true)) {
        file.getFD().sync();
      }
    }
  }

  @Override
  public void moveTo(Place target) throws IOException {
    Path to = ((LocalPlace) target).path;
    if (Files.isRegularFile(to)
        && Files.getFileAttributeView(to, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(to));
    }
    Files.move(path, to, ATOMIC_MOVE);
  }

  @Override
  public void makeFolder() throws IOException {
    if (!isFolder()) {
      Files.createDirectories(path);
    }
  }

  @Override
  public void delete() {
    Scratch.delete(path);
  }

  @Override
  public FileSystem fileSystem(Configuration conf) throws IOException {
    return HadoopPlace.rawLocal(conf);
  }

  @Override
  public URI uri() {
    return path.toUri();
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private List<Place> matching(String glob) throws IOException {
    List<Place> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path, glob)) {
      entries.forEach(entry -> found.add(new LocalPlace(entry)));
    } catch (PatternSyntaxException notAGlob) {
      return List.of();
    }
    return found;
  }
}
