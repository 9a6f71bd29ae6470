package io.tablemr.engine;

import io.tablemr.base.Progress;
import io.tablemr.base.UserError;
import io.tablemr.engine.shuffle.Run;
import io.tablemr.engine.task.Attempt;
import io.tablemr.engine.task.SpareSlot;
import io.tablemr.engine.task.StopSignal;
import io.tablemr.engine.task.TaskFailure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.concurrent.SubjectInheritingThread;

/** Runs all map or all reduce tasks of a job, in order of their numbers, and retries failures. */
final class Phase implements SpareSlot {
  /** How long a stopped job waits for a task that is stuck in the job's own code. */
  private static final long GRACE_MILLIS = 2000;

  private final Submission job;
  private final JobState state;
  private final TaskType type;
  private final int tasks;
  private final Slots slots;
  private final StopSignal stop;
  private final List<List<Run>> outputs;
  private final Set<Attempt> running = ConcurrentHashMap.newKeySet();
  private final AtomicInteger nextTask = new AtomicInteger();
  private final AtomicInteger doneTasks = new AtomicInteger();
  private final AtomicLong doneRecords = new AtomicLong();
  private int liveWorkers;

  Phase(Submission job, JobState state, TaskType type, int tasks, Slots slots) {
    this.job = job;
    this.state = state;
    this.type = type;
    this.tasks = tasks;
    this.slots = slots;
    this.stop = job.job().stop();
    this.outputs = new ArrayList<>(Collections.nCopies(tasks, List.of()));
  }

  /** Returns each task's map output. Throws if the job has been stopped. */
  List<List<Run>> run(Function<TaskAttemptID, Attempt> attempts) throws InterruptedException {
    if (tasks == 0) {
      return outputs;
    }
    Progress.Phase shown =
        Progress.begin(type == TaskType.MAP ? "map" : "reduce", this::records, this::fraction);
    List<Thread> workers = new ArrayList<>();
    try {
      int count = Math.min(Math.min(tasks, slots.count()), job.loaders().maxParallelTasks());
      while (workers.size() < count) {
        workers.add(startWorker(attempts));
      }
      awaitWorkers();
    } finally {
      stop.onRaise(null);
      workers.forEach(slots::release);
      shown.end();
    }
    stop.check();
    return outputs;
  }

  private synchronized Thread startWorker(Function<TaskAttemptID, Attempt> attempts) {
    Thread worker = new SubjectInheritingThread(() -> work(attempts), job.job().id() + " task");
    worker.setDaemon(true);
    worker.start();
    liveWorkers++;
    return worker;
  }

  /** Tasks are never interrupted: that would close any file channel that they are using. */
  private void awaitWorkers() throws InterruptedException {
    stop.onRaise(this::wake);
    synchronized (this) {
      while (liveWorkers > 0 && !stop.isRaised()) {
        wait();
      }
    }
    slots.wake();
    long deadline = System.currentTimeMillis() + GRACE_MILLIS;
    synchronized (this) {
      for (long left = GRACE_MILLIS; liveWorkers > 0 && left > 0; ) {
        wait(left);
        left = deadline - System.currentTimeMillis();
      }
    }
  }

  private synchronized void wake() {
    notifyAll();
  }

  private void work(Function<TaskAttemptID, Attempt> attempts) {
    try {
      while (nextTask.get() < tasks) {
        slots.acquire(stop::check);
        try {
          int task = nextTask.getAndIncrement();
          if (task < tasks) {
            runTask(task, attempts);
          }
        } finally {
          slots.release(Thread.currentThread());
        }
      }
    } catch (Throwable thrown) {
      stop.raise(new TaskFailure(thrown, ""));
    } finally {
      synchronized (this) {
        liveWorkers--;
        notifyAll();
      }
    }
  }

  /** Reports the first failure, since later attempts may only trip over what that one left. */
  private void runTask(int task, Function<TaskAttemptID, Attempt> attempts) {
    int allowed = allowedAttempts();
    TaskFailure first = null;
    for (int number = 0; !stop.isRaised(); number++) {
      Attempt attempt =
          attempts.apply(new TaskAttemptID(new TaskID(job.job().id(), type, task), number));
      TaskFailure failure = runAttempt(attempt);
      if (failure == null) {
        state.add(attempt.counters());
        outputs.set(task, attempt.output());
        doneRecords.addAndGet(attempt.records());
        doneTasks.incrementAndGet();
        return;
      }
      first = first == null ? failure : first;
      if (number + 1 >= allowed || isHopeless(failure.thrown())) {
        stop.raise(first);
      }
    }
  }

  /** A retry among the statics of a failed attempt could skip records, or count them twice. */
  private int allowedAttempts() {
    JobConf conf = job.job().conf();
    String setting =
        type == TaskType.MAP ? MRJobConfig.MAP_MAX_ATTEMPTS : MRJobConfig.REDUCE_MAX_ATTEMPTS;
    if (job.loaders().keepsState() && conf.getPropertySources(setting) == null) {
      return 1;
    }
    return type == TaskType.MAP ? conf.getMaxMapAttempts() : conf.getMaxReduceAttempts();
  }

  private TaskFailure runAttempt(Attempt attempt) {
    ClassLoader loader = job.loaders().acquire();
    running.add(attempt);
    try {
      TaskFailure failure = attempt.run(loader);
      if (failure == null) {
        job.loaders().release(loader);
      }
      return failure;
    } finally {
      running.remove(attempt);
    }
  }

  @Override
  public boolean tryStart(Consumer<ClassLoader> work) {
    if (nextTask.get() < tasks || job.loaders().maxParallelTasks() == 1) {
      return false;
    }
    ClassLoader loader = job.loaders().acquire();
    Thread second = new SubjectInheritingThread(() -> runSpare(work, loader), "spare slot");
    if (!slots.tryAcquire(second)) {
      job.loaders().release(loader);
      return false;
    }
    second.setDaemon(true);
    second.setContextClassLoader(loader);
    second.start();
    return true;
  }

  private void runSpare(Consumer<ClassLoader> work, ClassLoader loader) {
    try {
      work.accept(loader);
    } finally {
      job.loaders().release(loader);
      slots.release(Thread.currentThread());
    }
  }

  private static boolean isHopeless(Throwable thrown) {
    return thrown instanceof OutOfMemoryError || UserError.within(thrown).isPresent();
  }

  private long records() {
    long records = doneRecords.get();
    for (Attempt attempt : running) {
      records += attempt.records();
    }
    return records;
  }

  double fraction() {
    double done = doneTasks.get();
    for (Attempt attempt : running) {
      done += attempt.fraction();
    }
    return tasks == 0 ? 1 : Math.min(1, done / tasks);
  }
}
