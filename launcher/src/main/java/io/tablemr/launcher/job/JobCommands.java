package io.tablemr.launcher.job;

import io.tablemr.base.UserError;
import io.tablemr.engine.platform.Platform;
import io.tablemr.launcher.Session;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The commands that run Hadoop's code. */
public final class JobCommands {
  private JobCommands() {}

  public static int jar(Session session, List<String> words) {
    throw new UserError("This build cannot run jobs yet.");
  }

  public static int explain(Session session, List<String> words) {
    return jar(session, words);
  }

  public static int verify(Session session, List<String> words) {
    return jar(session, words);
  }

  public static int fs(Session session, List<String> words) {
    return jar(session, words);
  }

  public static Configuration configuration(Session session) {
    Platform.start(session.options().verbose());
    Configuration conf = new Configuration();
    session.settings().forEach(conf::set);
    return conf;
  }
}
