package io.tablemr.acceptance;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A process to run. The environment is added to this JVM's, less its tablemr settings. */
public record Command(
    Path folder, List<String> words, Map<String, String> environment, Duration timeout) {
  static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

  public static Command of(Path folder, String... words) {
    return of(folder, List.of(words));
  }

  public static Command of(Path folder, List<String> words) {
    return new Command(folder, words, Map.of(), DEFAULT_TIMEOUT);
  }

  public Command withEnv(String name, String value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(name, value);
    return new Command(folder, words, changed, timeout);
  }

  public Command withTimeout(Duration limit) {
    return new Command(folder, words, environment, limit);
  }

  /** Runs to the end, with nothing on standard input. */
  public Result run() {
    try (Running running = start()) {
      return running.finish();
    }
  }

  public Running start() {
    return new Running(this);
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
