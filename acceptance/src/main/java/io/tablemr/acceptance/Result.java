package io.tablemr.acceptance;

import java.time.Duration;
import java.util.List;

/** How a process ended. The checks return this result, and show all of it when they fail. */
public record Result(Command command, int status, String out, String err, Duration time) {
  public List<String> lines() {
    return out.lines().toList();
  }

  public Result succeeded() {
    return exited(0);
  }

  public Result exited(int expected) {
    return check(status == expected, "exit status " + expected);
  }

  /** Any status but zero, with each of the texts on standard error. */
  public Result failed(String... texts) {
    return check(status != 0, "a failure").said(texts);
  }

  /** A failure that is the user's to fix: a short message with the texts, and no stack trace. */
  public Result refused(String... texts) {
    return failed(texts)
        .check(!err.contains("\tat "), "no stack trace")
        .check(err.lines().count() <= 15, "a short message");
  }

  /** Standard error holds each of the texts. */
  public Result said(String... texts) {
    for (String text : texts) {
      check(err.contains(text), "'" + text + "' on standard error");
    }
    return this;
  }

  private Result check(boolean holds, String expectation) {
    if (!holds) {
      throw new AssertionError("Expected " + expectation + "\n" + this);
    }
    return this;
  }

  @Override
  public String toString() {
    return "$ cd %s; %s\nexit status %d\n--- stdout\n%s--- stderr\n%s"
        .formatted(command.folder(), command, status, shorten(out), shorten(err));
  }

  private static String shorten(String text) {
    int half = 3000;
    return text.length() <= 2 * half
        ? text
        : text.substring(0, half) + "\n[...]\n" + text.substring(text.length() - half);
  }
}
