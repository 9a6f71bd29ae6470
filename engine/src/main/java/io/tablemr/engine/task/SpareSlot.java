package io.tablemr.engine.task;

import java.util.function.Consumer;

/** Lets a task use a second thread while no other task needs the slot. */
public interface SpareSlot {
  /** Starts the work, on a class loader that is safe beside the task's, or returns false. */
  boolean tryStart(Consumer<ClassLoader> work);
}
