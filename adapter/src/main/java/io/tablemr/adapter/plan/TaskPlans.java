package io.tablemr.adapter.plan;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;

/**
 * Carries what was settled at submission to the job's tasks: by reference within this process, and
 * in the configuration to a cluster.
 */
public final class TaskPlans {
  private static final Map<String, Serializable> LOCAL = new ConcurrentHashMap<>();
  private static final AtomicLong NEXT = new AtomicLong();
  private static final String PLANS_ONLY = "io.tablemr.**;java.util.**;java.lang.*;!*";

  private TaskPlans() {}

  /** Attaches a plan to a job, until the returned step withdraws it. */
  public static Runnable attach(Configuration conf, Serializable plan, boolean cluster)
      throws IOException {
    String id =
        ProcessHandle.current().pid() + "." + System.nanoTime() + "." + NEXT.incrementAndGet();
    conf.set(property(plan.getClass()) + ".id", id);
    if (cluster) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(new GZIPOutputStream(bytes))) {
        out.writeObject(plan);
      }
      conf.set(property(plan.getClass()), Base64.getEncoder().encodeToString(bytes.toByteArray()));
    }
    LOCAL.put(id, plan);
    return () -> LOCAL.remove(id);
  }

  public static <T extends Serializable> T of(Configuration conf, Class<T> type)
      throws IOException {
    Serializable local = LOCAL.get(conf.get(property(type) + ".id", ""));
    if (local != null) {
      return type.cast(local);
    }
    String shipped = conf.getRaw(property(type));
    if (shipped == null) {
      throw new IOException("tablemr's table formats work only in a job that tablemr submitted");
    }
    byte[] bytes = Base64.getDecoder().decode(shipped);
    try (ObjectInputStream in =
        new ObjectInputStream(new GZIPInputStream(new ByteArrayInputStream(bytes)))) {
      in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(PLANS_ONLY));
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException("The task runs another version of tablemr than the client", e);
    }
  }

  private static String property(Class<?> type) {
    return "tablemr.plan." + type.getSimpleName();
  }
}
