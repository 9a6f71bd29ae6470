package io.tablemr.engine.cache;

import io.tablemr.base.UserError;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.StringUtils;

/** A job's distributed cache: local copies of its files and archives, and links to them. */
public final class CacheFiles {
  private final JobConf conf;
  private final java.nio.file.Path folder;
  private final Set<String> onClassPath = new HashSet<>();
  private final List<URL> classPath = new ArrayList<>();
  private final Map<String, Link> links = new LinkedHashMap<>();
  private int copies;

  private CacheFiles(JobConf conf, java.nio.file.Path folder) {
    this.conf = conf;
    this.folder = folder;
  }

  /**
   * Copies into {@code folder} through Hadoop's file systems, and tells {@code conf} where the
   * copies are. Entries for the class path go into its class loader.
   */
  public static CacheFiles fetch(JobConf conf, java.nio.file.Path folder) throws IOException {
    CacheFiles cache = new CacheFiles(conf, folder);
    cache.addCommandLineFiles();
    cache.fetchAll(MRJobConfig.CACHE_ARCHIVES, MRJobConfig.CACHE_LOCALARCHIVES, true);
    cache.fetchAll(MRJobConfig.CACHE_FILES, MRJobConfig.CACHE_LOCALFILES, false);
    cache.addLibraryJars();
    if (!cache.classPath.isEmpty()) {
      conf.setClassLoader(
          new URLClassLoader(cache.classPath.toArray(new URL[0]), conf.getClassLoader()));
    }
    return cache;
  }

  private void addCommandLineFiles() {
    for (String file : conf.getStringCollection("tmpfiles")) {
      Job.addCacheFile(URI.create(file), conf);
    }
    for (String archive : conf.getStringCollection("tmparchives")) {
      Job.addCacheArchive(URI.create(archive), conf);
    }
    for (String key : List.of(MRJobConfig.CLASSPATH_FILES, MRJobConfig.CLASSPATH_ARCHIVES)) {
      for (String entry : conf.getStringCollection(key)) {
        onClassPath.add(new Path(entry).toUri().getPath());
      }
    }
  }

  /** Those of {@code -libjars} need no link, and no copy if they are local. */
  private void addLibraryJars() throws IOException {
    for (String jar : conf.getStringCollection("tmpjars")) {
      URI uri = URI.create(jar);
      java.nio.file.Path local =
          "file".equals(uri.getScheme()) ? java.nio.file.Path.of(uri.getPath()) : copy(uri, false);
      classPath.add(local.toUri().toURL());
    }
  }

  private void fetchAll(String key, String localKey, boolean unpack) throws IOException {
    URI[] uris = StringUtils.stringToURI(conf.getStrings(key));
    if (uris == null) {
      return;
    }
    List<String> locals = new ArrayList<>();
    for (URI uri : uris) {
      java.nio.file.Path local = copy(uri, unpack);
      boolean named = uri.getFragment() != null;
      String name = named ? uri.getFragment() : local.getFileName().toString();
      links.putIfAbsent(name, new Link(name, local, uri, named));
      // With no scheme, as in a container: jobs hand the text to FileReader.
      locals.add(local.toString());
      if (onClassPath.contains(withoutFragment(uri).toUri().getPath())) {
        classPath.add(local.toUri().toURL());
      }
    }
    conf.set(localKey, String.join(",", locals));
  }

  private java.nio.file.Path copy(URI uri, boolean unpack) throws IOException {
    Path source = withoutFragment(uri);
    FileSystem fileSystem = source.getFileSystem(conf);
    FileStatus status;
    try {
      status = fileSystem.getFileStatus(source);
    } catch (FileNotFoundException e) {
      throw new UserError(
          "The job's distributed cache names %s, which does not exist. Create it, or correct the path."
              .formatted(source),
          e);
    }
    java.nio.file.Path target = folder.resolve("cache-" + ++copies).resolve(source.getName());
    LocalCopy.make(fileSystem, status, target, unpack);
    return target;
  }

  private static Path withoutFragment(URI uri) {
    return new Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
  }

  /** See {@link WorkingDirectory#link}. */
  public void link(boolean mayWait, Runnable check) throws IOException, InterruptedException {
    if (!links.isEmpty()) {
      WorkingDirectory.link(links.values(), mayWait, check);
    }
  }

  public void unlink() {
    if (!links.isEmpty()) {
      WorkingDirectory.unlink(links.values());
    }
  }
}
