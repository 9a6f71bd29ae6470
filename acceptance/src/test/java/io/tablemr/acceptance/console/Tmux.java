package io.tablemr.acceptance.console;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tablemr.acceptance.Checkout;
import io.tablemr.acceptance.Command;
import io.tablemr.acceptance.Jdks;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** The console in a pseudo-terminal, on a tmux server of its own, seen as a user sees it. */
final class Tmux implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final AtomicInteger SERVERS = new AtomicInteger();

  private final Path folder;

  // A server outlives kill-server by a moment, and would take down the next client of its socket.
  private final String socket = "socket-" + SERVERS.incrementAndGet();

  Tmux(Path folder) {
    this.folder = folder;
    assumeTrue(
        "true".equals(System.getenv("CI"))
            || Command.of(folder, "sh", "-c", "command -v tmux").run().status() == 0,
        "tmux is not installed");
    tmux(
        "new-session",
        "-d",
        "-x",
        "120",
        "-y",
        "50",
        "sh",
        "-c",
        // A handler, unlike an ignored signal, is not passed on to the console.
        "trap : INT; \"$0\"; echo \"ended with $?\"; read -r line",
        Checkout.ROOT.resolve("tablemr").toString());
  }

  void type(String text) {
    tmux("send-keys", "-l", text.replaceAll(";$", "\\\\;"));
  }

  /** Presses keys by tmux's names for them, such as Enter, Tab, Up and C-c. */
  void press(String key) {
    tmux("send-keys", key);
  }

  /** Waits for an empty prompt, then types a line. */
  void enter(String line) {
    awaitPrompt();
    type(line);
    press("Enter");
  }

  void awaitPrompt() {
    await("(?:tablemr|\\.\\.\\.)>\\s*\\z");
  }

  /** Waits until the screen matches the regular expression. */
  void await(String regex) {
    Pattern pattern = Pattern.compile(regex);
    Instant limit = Instant.now().plus(PATIENCE);
    while (!pattern.matcher(screen()).find()) {
      if (Instant.now().isAfter(limit)) {
        throw new AssertionError("The screen never showed " + regex + "\n" + screen());
      }
      try {
        Thread.sleep(50);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException(e);
      }
    }
  }

  String screen() {
    return tmux("capture-pane", "-p");
  }

  @Override
  public void close() {
    tmux("kill-server");
  }

  private String tmux(String... words) {
    List<String> all = new ArrayList<>(List.of("tmux", "-u", "-f", "/dev/null", "-S", socket));
    all.addAll(List.of(words));
    return Command.of(folder, all)
        .withEnv("HOME", folder.toString())
        .withEnv("JAVA_HOME", Jdks.CURRENT.toString())
        .withEnv("TABLEMR_NO_BUILD", "1")
        .run()
        .succeeded()
        .out();
  }
}
