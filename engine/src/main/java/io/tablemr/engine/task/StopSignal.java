package io.tablemr.engine.task;

/** Tells a job's tasks that it has failed or been killed. The first reason stands. */
public final class StopSignal {
  private volatile TaskFailure reason;
  private volatile Runnable listener;

  /** An error, so that it passes through a job's own {@code catch (Exception e)}. */
  private static final class Stopped extends Error {
    private static final long serialVersionUID = 1L;

    Stopped() {
      super("The job has been stopped");
    }
  }

  public void raise(TaskFailure failure) {
    synchronized (this) {
      if (reason == null) {
        reason = failure;
      }
    }
    Runnable told = listener;
    if (told != null) {
      told.run();
    }
  }

  /** Replaces the one listener; null removes it. */
  public void onRaise(Runnable next) {
    listener = next;
  }

  public boolean isRaised() {
    return reason != null;
  }

  /** Null until it is raised. */
  public TaskFailure reason() {
    return reason;
  }

  public void check() {
    if (reason != null) {
      throw new Stopped();
    }
  }
}
