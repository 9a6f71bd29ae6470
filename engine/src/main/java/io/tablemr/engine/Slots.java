package io.tablemr.engine;

import java.util.HashSet;
import java.util.Set;

/** The limit on tasks that run at once, over all jobs. A slot is held by a thread. */
final class Slots {
  private static final InheritableThreadLocal<Boolean> INSIDE_TASK = new InheritableThreadLocal<>();

  private final Set<Thread> holders = new HashSet<>();
  private final int count;
  private int lent;

  Slots(int count) {
    this.count = count;
  }

  /** Whether this thread runs a task, or was started by one. */
  static boolean insideTask() {
    return INSIDE_TASK.get() != null;
  }

  int count() {
    return count;
  }

  /** Waits for a slot. {@code check} runs at every {@link #wake}, and may throw to give up. */
  synchronized void acquire(Runnable check) throws InterruptedException {
    for (check.run(); !tryAcquire(Thread.currentThread()); check.run()) {
      wait();
    }
    INSIDE_TASK.set(true);
  }

  synchronized boolean tryAcquire(Thread holder) {
    return holders.size() < count + lent && holders.add(holder);
  }

  /** Does nothing if the thread holds no slot. */
  synchronized void release(Thread holder) {
    holders.remove(holder);
    notifyAll();
  }

  synchronized void wake() {
    notifyAll();
  }

  /** A task that submits a job keeps its slot while it waits, so that job brings one more. */
  synchronized void lend() {
    lent++;
    notifyAll();
  }

  synchronized void reclaim() {
    lent--;
  }
}
