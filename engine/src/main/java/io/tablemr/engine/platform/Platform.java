package io.tablemr.engine.platform;

import io.tablemr.hooks.ConfigurationDefaults;
import io.tablemr.hooks.Hooks;
import java.util.Map;

/** Readies the process for Hadoop. */
public final class Platform {
  private Platform() {}

  /**
   * Call it before any other use of Hadoop. Calling it again is harmless.
   *
   * @param verbose whether Hadoop's own log is shown; a job's always is
   */
  public static void start(boolean verbose) {
    Logging.start(verbose);
    Hooks.requireInForce();
  }

  /**
   * Makes these the defaults of every configuration made from now on, in place of those given
   * before. Half of all drivers ignore {@code -D} arguments, but none ignores a default.
   */
  public static void useSettings(Map<String, String> settings) {
    ConfigurationDefaults.set(settings);
  }
}
