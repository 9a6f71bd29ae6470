package io.tablemr.engine.classes;

import io.tablemr.base.Scratch;
import io.tablemr.base.Suggestions;
import io.tablemr.base.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A job's jars and folders, with the {@code classes/} and {@code lib/} that a job jar may hold. */
final class JobClassPath {
  private static final String NESTED_CLASSES = "classes/";
  private static final String NESTED_JARS = "lib/";

  private final List<Entry> entries = new CopyOnWriteArrayList<>();
  private Path unpacked;

  /** A folder has no jar and an empty manifest. */
  record Entry(Path path, JarFile jar, Manifest manifest, ProtectionDomain domain) {
    URL url() {
      return domain.getCodeSource().getLocation();
    }

    boolean has(String file) {
      return jar == null ? Files.isRegularFile(path.resolve(file)) : jar.getEntry(file) != null;
    }

    byte[] read(String file) {
      try (InputStream in =
          jar == null
              ? Files.newInputStream(path.resolve(file))
              : jar.getInputStream(jar.getJarEntry(file))) {
        return in.readAllBytes();
      } catch (IOException e) {
        throw new UserError("Cannot read %s in %s: %s.".formatted(file, path, e.getMessage()), e);
      }
    }

    List<String> files() throws IOException {
      if (jar != null) {
        return jar.stream().map(JarEntry::getName).toList();
      }
      try (Stream<Path> files = Files.walk(path)) {
        return files.map(file -> path.relativize(file).toString().replace('\\', '/')).toList();
      }
    }
  }

  /** Returns the entries that are new: none if the path is there already. */
  synchronized List<Entry> add(Path path) {
    int before = entries.size();
    try {
      open(path, true);
    } catch (ZipException e) {
      throw new UserError("%s is not a jar: %s. Build it again.".formatted(path, e.getMessage()));
    } catch (IOException e) {
      throw new UserError("Cannot read the jar %s: %s.".formatted(path, e.getMessage()), e);
    }
    return List.copyOf(entries).subList(before, entries.size());
  }

  static boolean holdsClasses(Path path) {
    try (InputStream in = Files.newInputStream(path)) {
      return path.toString().endsWith(".jar") || (in.read() == 'P' && in.read() == 'K');
    } catch (IOException folderOrMissing) {
      return Files.isDirectory(path);
    }
  }

  List<Entry> entries() {
    return entries;
  }

  Optional<Entry> find(String file) {
    for (Entry entry : entries) {
      if (entry.has(file)) {
        return Optional.of(entry);
      }
    }
    return Optional.empty();
  }

  /** Every class's binary name. This reads all directories, so it is for messages only. */
  List<String> classNames() {
    List<String> names = new ArrayList<>();
    for (Entry entry : entries) {
      try {
        for (String file : entry.files()) {
          if (file.endsWith(".class")) {
            names.add(file.substring(0, file.lastIndexOf('.')).replace('/', '.'));
          }
        }
      } catch (IOException e) {
        throw new UserError("Cannot read %s: %s.".formatted(entry.path(), e.getMessage()), e);
      }
    }
    return names;
  }

  synchronized void close() throws IOException {
    for (Entry entry : entries) {
      if (entry.jar() != null) {
        entry.jar().close();
      }
    }
    entries.clear();
    if (unpacked != null) {
      Scratch.delete(unpacked);
    }
  }

  private void open(Path given, boolean mayNest) throws IOException {
    Path path = given.toAbsolutePath().normalize();
    for (Entry entry : entries) {
      if (entry.path().equals(path)) {
        return;
      }
    }
    if (!Files.exists(path)) {
      throw missing(given);
    }
    ProtectionDomain domain =
        new ProtectionDomain(new CodeSource(path.toUri().toURL(), (CodeSigner[]) null), null);
    if (Files.isDirectory(path)) {
      entries.add(new Entry(path, null, new Manifest(), domain));
      return;
    }
    // Unverified, because fat jars keep the broken signatures of the jars that they swallowed.
    JarFile jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
    Manifest manifest = jar.getManifest() == null ? new Manifest() : jar.getManifest();
    entries.add(new Entry(path, jar, manifest, domain));
    if (mayNest) {
      openNested(jar);
      openNamedByManifest(path, manifest);
    }
  }

  private void openNested(JarFile jar) throws IOException {
    Path folder = null;
    List<Path> nestedJars = new ArrayList<>();
    for (JarEntry entry : Collections.list(jar.entries())) {
      String name = entry.getName();
      boolean nestedJar = name.startsWith(NESTED_JARS) && name.endsWith(".jar");
      if (nestedJar || (name.startsWith(NESTED_CLASSES) && !entry.isDirectory())) {
        folder = folder == null ? newFolder() : folder;
        Path file = folder.resolve(name).normalize();
        if (!file.startsWith(folder)) {
          throw new ZipException("its entry " + name + " points outside it");
        }
        Files.createDirectories(file.getParent());
        try (InputStream in = jar.getInputStream(entry)) {
          Files.copy(in, file);
        }
        if (nestedJar) {
          nestedJars.add(file);
        }
      }
    }
    if (folder != null && Files.isDirectory(folder.resolve(NESTED_CLASSES))) {
      open(folder.resolve(NESTED_CLASSES), false);
    }
    for (Path nested : nestedJars) {
      open(nested, false);
    }
  }

  private void openNamedByManifest(Path jar, Manifest manifest) throws IOException {
    String named = manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
    for (String name : named == null ? new String[0] : named.trim().split("\\s+", -1)) {
      Path neighbour = jar.resolveSibling(name.replace("%20", " "));
      if (name.endsWith(".jar") && Files.isRegularFile(neighbour)) {
        open(neighbour, false);
      }
    }
  }

  private Path newFolder() throws IOException {
    if (unpacked == null) {
      unpacked = Scratch.newFolder("jars");
    }
    return Files.createDirectory(unpacked.resolve(Integer.toString(entries.size())));
  }

  private static UserError missing(Path jar) {
    String[] neighbours = jar.toAbsolutePath().getParent().toFile().list();
    List<String> known = new ArrayList<>();
    for (String name : neighbours == null ? new String[0] : neighbours) {
      if (name.endsWith(".jar")) {
        known.add(name);
      }
    }
    String hint =
        Suggestions.nearest(jar.getFileName().toString(), known)
            .map(name -> " Did you mean " + jar.resolveSibling(name) + "?")
            .orElse(" Give its path, from the current folder.");
    return UserError.usage("There is no jar " + jar + "." + hint);
  }
}
