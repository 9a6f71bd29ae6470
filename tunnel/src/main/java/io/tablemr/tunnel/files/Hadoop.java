package io.tablemr.tunnel.files;

import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** Hadoop, started at its first use, since that takes longer than most uploads of text. */
public final class Hadoop implements Supplier<Configuration> {
  private final Supplier<Configuration> starter;
  private final ClassLoader extraJars;
  private Configuration conf;

  public Hadoop(Supplier<Configuration> starter, ClassLoader extraJars) {
    this.starter = starter;
    this.extraJars = extraJars;
  }

  @Override
  public Configuration get() {
    if (conf == null) {
      conf = new Configuration(starter.get());
      conf.setClassLoader(extraJars);
    }
    return conf;
  }

  public Place place(String typed) {
    return Place.of(typed, this);
  }
}
