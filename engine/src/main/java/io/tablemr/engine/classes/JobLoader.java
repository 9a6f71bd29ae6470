package io.tablemr.engine.classes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tablemr.base.UserError;
import io.tablemr.hooks.ProcessHooks;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Loads a job. The job's own copy of a class wins over tablemr's, but for the {@link Packages} of
 * the platform. Classes are rewritten as they load.
 */
final class JobLoader extends URLClassLoader implements ProcessHooks.GrowingLoader {
  static {
    registerAsParallelCapable();
  }

  private static final String BUILDER = "$Builder";
  private static final ClassLoader TABLEMR = JobLoader.class.getClassLoader();

  private final JobClassPath classPath = new JobClassPath();
  private final Rewriter rewriter = new Rewriter(classPath);
  private final Map<String, byte[]> ownBytes = new ConcurrentHashMap<>();
  private final Set<String> defined = ConcurrentHashMap.newKeySet();
  private final Queue<ClassLoader> idleCopies = new ConcurrentLinkedQueue<>();

  JobLoader() {
    // Unnamed, since a name would stand before every line of the job's stack traces.
    super(new URL[0], TABLEMR);
  }

  JobClassPath classPath() {
    return classPath;
  }

  Rewriter rewriter() {
    return rewriter;
  }

  void add(Path jar) {
    for (JobClassPath.Entry entry : classPath.add(jar)) {
      addURL(entry.url());
    }
  }

  /** Jobs put plain files on the class path too, and a JVM passes over them. */
  @Override
  public void add(URL jar) {
    Path path = pathOf(jar);
    if (JobClassPath.holdsClasses(path)) {
      add(path);
    }
  }

  /** The internal names of the job's own classes that this loader has defined. */
  Set<String> defined() {
    return defined;
  }

  /** Returns null unless the class is the job's own: not the platform's, nor a known library's. */
  byte[] ownClass(String internalName) {
    byte[] bytes = ownBytes.get(internalName);
    if (bytes == null && !Packages.isThreadSafeLibrary(internalName)) {
      String file = internalName + ".class";
      Optional<JobClassPath.Entry> entry = classPath.find(file);
      if (entry.isPresent() && !comesFromTablemr(file)) {
        bytes = rewriter.rewrite(entry.get().read(file));
        if (isGeneratedByAvro(internalName, bytes)) {
          return null;
        }
        ownBytes.put(internalName, bytes);
      }
    }
    return bytes;
  }

  /** Lends a loader with its own copy of the job's own classes, and so of their statics. */
  ClassLoader borrowCopy() {
    ClassLoader idle = idleCopies.poll();
    return idle != null ? idle : new Copy();
  }

  void returnCopy(ClassLoader copy) {
    idleCopies.add(copy);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("org.apache.avro.")) {
      AvroTrust.extendToJobs();
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      String internalName = name.replace('.', '/');
      String file = internalName + ".class";
      JobClassPath.Entry entry = classPath.find(file).orElse(null);
      if (entry == null || comesFromTablemr(file)) {
        return TABLEMR.loadClass(name);
      }
      byte[] bytes = ownClass(internalName);
      if (bytes == null) {
        bytes = rewriter.rewrite(entry.read(file));
      } else {
        defined.add(internalName);
      }
      definePackageOf(name, entry);
      return defineClass(name, bytes, 0, bytes.length, entry.domain());
    }
  }

  @Override
  public URL getResource(String name) {
    List<URL> own = comesFromTablemr(name) ? List.of() : ownResources(name);
    return own.isEmpty() ? TABLEMR.getResource(name) : own.get(0);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    List<URL> found = ownResources(name);
    found.addAll(
        comesFromTablemr(name) ? 0 : found.size(), Collections.list(TABLEMR.getResources(name)));
    return Collections.enumeration(found);
  }

  @Override
  public void close() {
    try {
      AvroTrust.forgetJobs();
      super.close();
      classPath.close();
    } catch (IOException e) {
      throw new UserError("Cannot close the job's jars: " + e.getMessage(), e);
    }
  }

  static boolean comesFromTablemr(String file) {
    return Packages.isPlatform(file) && TABLEMR.getResource(file) != null;
  }

  static boolean isJobs(ClassLoader loader) {
    return loader instanceof JobLoader || loader instanceof Copy;
  }

  /** A jar from the distributed cache goes when its job ends, and the next job brings its own. */
  private List<URL> ownResources(String name) {
    try {
      List<URL> found = Collections.list(findResources(name));
      for (int i = found.size() - 1; i >= 0; i--) {
        if (found.get(i).openConnection() instanceof JarURLConnection inJar
            && !Files.exists(pathOf(inJar.getJarFileURL()))) {
          found.remove(i);
        }
      }
      return found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Avro remembers such classes by name, so there must be only one of each. */
  private boolean isGeneratedByAvro(String internalName, byte[] classFile) {
    if (internalName.endsWith(BUILDER)) {
      String outer = internalName.substring(0, internalName.length() - BUILDER.length()) + ".class";
      return classPath.find(outer).filter(e -> isGeneratedByAvro("", e.read(outer))).isPresent();
    }
    return new String(classFile, ISO_8859_1).contains("Lorg/apache/avro/specific/AvroGenerated;");
  }

  private static Path pathOf(URL file) {
    try {
      return Path.of(file.toURI());
    } catch (URISyntaxException e) {
      return Path.of(file.getPath());
    }
  }

  /** Libraries read their version from their package. Seals are left out: fat jars break them. */
  private synchronized void definePackageOf(String className, JobClassPath.Entry entry) {
    String name = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    if (!name.isEmpty() && getDefinedPackage(name) == null) {
      definePackage(name, entry.manifest(), null);
    }
  }

  private final class Copy extends ClassLoader {
    Copy() {
      super(JobLoader.this);
    }

    /** The parent closes the jars that it opens for this, so a rebuilt one is read afresh. */
    @Override
    public InputStream getResourceAsStream(String name) {
      return getParent().getResourceAsStream(name);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      String internalName = name.replace('.', '/');
      byte[] bytes = ownClass(internalName);
      if (bytes == null) {
        return getParent().loadClass(name);
      }
      JobClassPath.Entry entry = classPath.find(internalName + ".class").orElseThrow();
      return defineClass(name, bytes, 0, bytes.length, entry.domain());
    }
  }
}
