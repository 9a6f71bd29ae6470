package io.tablemr.launcher.job;

import io.tablemr.adapter.view.TableView;
import io.tablemr.hooks.ProcessHooks;
import io.tablemr.store.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Hadoop's {@code fs} command, as a driver. */
public final class FileShell extends Configured implements Tool {
  private static final Set<String> COPIES = Set.of("-put", "-copyFromLocal", "-cp");

  private FileShell() {}

  /** Whether a command copies files into a folder, and is not told to replace any. */
  static boolean addsFiles(Run command) {
    List<String> words = command.arguments();
    return command.mainClass().equals(FileShell.class.getName())
        && words.stream().anyMatch(COPIES::contains)
        && !words.contains("-f");
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.setQuietMode(true);
    ProcessHooks.exit(ToolRunner.run(conf, new FileShell(), args));
  }

  /**
   * A copy onto a mapped path needs no temporary name, since its publish is atomic. And the folder
   * is there to copy into, though an earlier {@code -mkdir} left no trace in an empty table.
   */
  @Override
  public int run(String[] args) {
    List<String> words = new ArrayList<>(List.of(args));
    if (words.size() > 2
        && COPIES.contains(words.get(0))
        && TableView.prepareCopy(new Path(words.get(words.size() - 1)), getConf())) {
      words.add(1, "-d");
    }
    return new FsShell(getConf()).run(words.toArray(String[]::new));
  }
}
