package io.tablemr.engine.task;

/** What ended a task or a job, and where; {@code where} may be empty. */
public record TaskFailure(Throwable thrown, String where) {
  public String describe() {
    return where.isEmpty() ? thrown.toString() : "Failed in " + where + ": " + thrown;
  }
}
