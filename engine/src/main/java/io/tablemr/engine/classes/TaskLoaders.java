package io.tablemr.engine.classes;

import io.tablemr.engine.classes.statics.StaticState;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Set;
import org.apache.hadoop.mapred.JobConf;

/**
 * Tasks run as threads, but were written for a process each. This gives them class loaders such
 * that the result is that of Hadoop's local runner, which runs one task at a time on the driver's
 * classes, however many run at once here.
 */
public final class TaskLoaders {
  private final ClassLoader drivers;
  private final StaticState.Sharing sharing;

  private TaskLoaders(ClassLoader drivers, StaticState.Sharing sharing) {
    this.drivers = drivers;
    this.sharing = sharing;
  }

  /**
   * Reads the code that the job's tasks can reach. Jars that a {@code URLClassLoader} adds on top
   * of a job's loader join that loader, since on a cluster they are on one class path.
   */
  public static TaskLoaders forJob(JobConf conf) {
    ClassLoader loader = conf.getClassLoader();
    JobLoader job = absorbInto(loader);
    if (job != null) {
      return new TaskLoaders(job, StaticState.analyse(conf, job::ownClass, job.defined()));
    }
    StaticState.Sharing sharing = StaticState.analyse(conf, name -> read(loader, name), Set.of());
    return new TaskLoaders(
        loader, sharing == StaticState.Sharing.COPIES ? StaticState.Sharing.IN_TURN : sharing);
  }

  /** Whether a failed attempt may leave data in a static, for the next one to find. */
  public boolean keepsState() {
    return sharing == StaticState.Sharing.IN_TURN;
  }

  /** One, or no limit. */
  public int maxParallelTasks() {
    return keepsState() ? 1 : Integer.MAX_VALUE;
  }

  /**
   * The loader for one task's configuration and thread. It may have its own copy of the job's
   * classes, so whatever passes between tasks, or from the driver, must pass as bytes.
   */
  public ClassLoader acquire() {
    return sharing == StaticState.Sharing.COPIES ? ((JobLoader) drivers).borrowCopy() : drivers;
  }

  /** A loader that is not released is never used again. */
  public void release(ClassLoader loader) {
    if (sharing == StaticState.Sharing.COPIES) {
      ((JobLoader) drivers).returnCopy(loader);
    }
  }

  /** Returns null if the loader is not a job's, nor jars on top of one. */
  static JobLoader absorbInto(ClassLoader loader) {
    if (loader instanceof JobLoader job) {
      return job;
    }
    JobLoader job = loader instanceof URLClassLoader ? absorbInto(loader.getParent()) : null;
    if (job != null) {
      for (URL jar : ((URLClassLoader) loader).getURLs()) {
        job.add(jar);
      }
    }
    return job;
  }

  private static byte[] read(ClassLoader loader, String name) {
    if (Packages.isThreadSafeLibrary(name) || JobLoader.comesFromTablemr(name + ".class")) {
      return null;
    }
    try (InputStream in = loader.getResourceAsStream(name + ".class")) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
