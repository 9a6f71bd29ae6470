package io.tablemr.acceptance.console;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tablemr.acceptance.Checkout;
import io.tablemr.acceptance.Command;
import io.tablemr.acceptance.Tablemr;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** The console in a pseudo-terminal, on a tmux server of its own, seen as a user sees it. */
final class Tmux implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final String EMPTY_PROMPT = "(?:tablemr|\\.\\.\\.)>\\s*\\z";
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

  /** Types a line at an empty prompt, and sees it arrive, lest that prompt pass for the next. */
  void enter(String line) {
    awaitPrompt();
    type(line);
    await("(?s)\\A(?!.*" + EMPTY_PROMPT + ")");
    press("Enter");
  }

  /** Leaves the console, which until it has ended may write in the test's folder. */
  void quit() {
    enter("quit");
    await("ended with 0");
  }

  void awaitPrompt() {
    await(EMPTY_PROMPT);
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
    // Its client may lose the server before it hears an answer.
    command("kill-server").run();
  }

  private String tmux(String... words) {
    return command(words).run().succeeded().out();
  }

  private Command command(String... words) {
    return Tablemr.in(folder)
        .withEnv("HOME", folder.toString())
        .through("tmux", "-u", "-f", "/dev/null", "-S", socket, List.of(words));
  }
}
