package io.tablemr.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A started process. Closing it kills what is left of it. */
public final class Running implements AutoCloseable {
  private static final long POLL_MILLIS = 10;

  private final Command command;
  private final long startNanos = System.nanoTime();
  private final Process process;
  private final Capture out;
  private final Capture err;

  Running(Command command) {
    this.command = command;
    ProcessBuilder builder = new ProcessBuilder(command.words());
    builder.directory(command.folder().toFile());
    builder.environment().keySet().removeIf(name -> name.matches("(TABLEMR|HADOOP|ODPS)_.*"));
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder.environment().putAll(command.environment());
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out = new Capture(process.getInputStream());
    err = new Capture(process.getErrorStream());
  }

  public Process process() {
    return process;
  }

  /** Sends text to standard input. */
  public void type(String text) {
    try {
      process.getOutputStream().write(text.getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until either stream has shown the text. */
  public void awaitOutput(String text) {
    await("'" + text + "'", () -> out.text().contains(text) || err.text().contains(text));
  }

  /** Waits for the condition, and fails if the process ends first. */
  public void await(String what, BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      if (endsWithin(Duration.ofMillis(POLL_MILLIS))
          || elapsed().compareTo(command.timeout()) > 0) {
        Result result = finish();
        if (!condition.getAsBoolean()) {
          throw new AssertionError("Waited in vain for " + what + "\n" + result);
        }
      }
    }
  }

  /** Sends a signal such as INT or KILL. */
  public void signal(String name) {
    Command.of(command.folder(), "sh", "-c", "kill -s \"$0\" " + process.pid(), name).run();
  }

  /** Closes standard input and waits for the end. */
  public Result finish() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (!endsWithin(command.timeout().minus(elapsed()))) {
      close();
      throw new AssertionError("Timed out: " + command + "\n" + out.text() + err.text());
    }
    Duration time = elapsed();
    return new Result(command, process.exitValue(), out.whole(), err.whole(), time);
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  private boolean endsWithin(Duration limit) {
    try {
      return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Drains a stream, so that the process never blocks on a full pipe. */
  private static final class Capture {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Thread reader;

    Capture(InputStream stream) {
      reader = new Thread(() -> drain(stream));
      reader.setDaemon(true);
      reader.start();
    }

    private void drain(InputStream stream) {
      try (stream) {
        stream.transferTo(bytes);
      } catch (IOException killed) {
        bytes.writeBytes(("\n[" + killed.getMessage() + "]").getBytes(UTF_8));
      }
    }

    String text() {
      return bytes.toString(UTF_8);
    }

    String whole() {
      try {
        // A daemon that the process left behind may hold the pipe open for ever.
        reader.join(Duration.ofSeconds(5).toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      return text();
    }
  }
}
