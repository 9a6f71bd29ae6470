package io.tablemr.base;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Ctrl-C for the command that is running. It is cooperative, because interrupting a thread closes
 * any file channel that the thread is using, an embedded database's included.
 */
public final class Cancellation {
  private static final List<Runnable> ACTIONS = new CopyOnWriteArrayList<>();
  private static volatile boolean requested;

  private Cancellation() {}

  /** Thrown by work that stopped because it was asked to. */
  public static final class Cancelled extends UserError {
    private static final long serialVersionUID = 1L;

    public Cancelled() {
      super("Cancelled.");
    }

    @Override
    public int exitStatus() {
      return 130;
    }
  }

  public static void request() {
    requested = true;
    ACTIONS.forEach(Runnable::run);
  }

  /** Called by the console before each command. */
  public static void reset() {
    requested = false;
  }

  public static boolean requested() {
    return requested;
  }

  /** Called by long loops every so often. */
  public static void check() {
    if (requested) {
      throw new Cancelled();
    }
  }

  /** Runs {@code action} on a request, until the returned step withdraws it. */
  public static Runnable onRequest(Runnable action) {
    ACTIONS.add(action);
    if (requested) {
      action.run();
    }
    return () -> ACTIONS.remove(action);
  }
}
