package io.tablemr.engine.classes.statics;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Decides from a job's bytecode whether its tasks can run side by side. Running them in turn on the
 * driver's classes is always right, so that is the answer to every doubt.
 *
 * <p>A static field is two variables: the reference, and the contents of what it refers to.
 */
public final class StaticState {
  private static final Set<String> TASK_STEPS = Set.of("map", "reduce", "cleanup");

  private StaticState() {}

  public enum Sharing {
    /** No task changes a static, so all can use the driver's classes at once. */
    SHARED,
    /** Whatever changes is overwritten before each use, so each task can have its own. */
    COPIES,
    /** Statics may carry data between tasks, or between them and the driver. */
    IN_TURN
  }

  /**
   * Examines one job.
   *
   * @param ownClass gives the class file of one of the job's own classes, and null for any other
   * @param driverClasses the classes that the driver has loaded so far
   */
  public static Sharing analyse(
      Configuration conf, Function<String, byte[]> ownClass, Collection<String> driverClasses) {
    OwnClasses classes = new OwnClasses(ownClass);
    try {
      TaskCode tasks = new TaskCode(classes, conf);
      Set<String> touched = new HashSet<>();
      boolean tasksWrite = sharesAComparator(tasks, conf);
      for (OwnClasses.Code code : tasks.methods()) {
        StaticUses uses = new StaticUses(classes, code);
        touched.addAll(uses.touched());
        tasksWrite |= !uses.written().isEmpty();
      }
      if (!tasksWrite) {
        return Sharing.SHARED;
      }
      for (OwnClasses.Code initialiser : tasks.initialisers()) {
        if (Effects.differsEachTime(initialiser.method())) {
          return Sharing.IN_TURN;
        }
        touched.addAll(new StaticUses(classes, initialiser).touched());
      }
      return carriesData(classes, tasks, touched, driverClasses) ? Sharing.IN_TURN : Sharing.COPIES;
    } catch (OwnClasses.TooMuchCode | AnalyzerException e) {
      return Sharing.IN_TURN;
    }
  }

  /**
   * A key class registers one comparator, which may keep working state, for all threads. The
   * shuffle makes its own, but other code gets that one.
   */
  private static boolean sharesAComparator(TaskCode tasks, Configuration conf) {
    return callsHadoop(tasks.initialisers(), "WritableComparator.define")
        && (conf.get(MRJobConfig.PARTITIONER_CLASS_ATTR, "").contains("TotalOrder")
            || conf.get("mapred.partitioner.class", "").contains("TotalOrder")
            || callsHadoop(tasks.methods(), "WritableComparator.get")
            || callsHadoop(tasks.methods(), "Comparator"));
  }

  private static boolean callsHadoop(List<OwnClasses.Code> methods, String endOfName) {
    for (OwnClasses.Code code : methods) {
      for (AbstractInsnNode instruction : code.method().instructions) {
        if (instruction instanceof MethodInsnNode call
            && call.owner.startsWith("org/apache/hadoop/")
            && String.join(".", call.owner, call.name).endsWith(endOfName)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether any code, the driver's included, may read what other code has left in a variable. */
  private static boolean carriesData(
      OwnClasses classes, TaskCode tasks, Set<String> touched, Collection<String> driverClasses)
      throws AnalyzerException {
    Set<String> written = new HashSet<>();
    Set<String> inherited = new HashSet<>();
    for (ClassNode type : classes.wholeProgram(driverClasses)) {
      for (MethodNode method : type.methods) {
        if (Effects.needsOneCopy(method)) {
          return true;
        }
        OwnClasses.Code code = new OwnClasses.Code(type, method);
        StaticUses uses = new StaticUses(classes, code);
        written.addAll(uses.written());
        // A driver may reset a variable, run a job, and then read what the tasks left in it.
        boolean mayRunJobs = !tasks.includes(method) && !TASK_STEPS.contains(method.name);
        for (String variable : uses.touched()) {
          if (touched.contains(variable)
              && (mayRunJobs ? uses.reads(variable) : uses.readsBeforeWriting(variable))
              && !isSetUpFor(classes, code, variable)) {
            inherited.add(variable);
          }
        }
      }
    }
    inherited.retainAll(written);
    return !inherited.isEmpty();
  }

  /** Hadoop calls a mapper's or reducer's {@code setup} or {@code configure} before the rest. */
  private static boolean isSetUpFor(OwnClasses classes, OwnClasses.Code code, String variable)
      throws AnalyzerException {
    String descriptor = code.method().desc;
    if (!TASK_STEPS.contains(code.method().name)) {
      return false;
    }
    String setUp =
        descriptor.contains("Lorg/apache/hadoop/mapred/OutputCollector;")
            ? "configure(Lorg/apache/hadoop/mapred/JobConf;)V"
            : "setup("
                + descriptor.substring(
                    Math.max(0, descriptor.indexOf("Lorg/apache/hadoop/mapreduce/")));
    for (MethodNode method : code.type().methods) {
      if (setUp.equals(method.name + method.desc)) {
        return new StaticUses(classes, new OwnClasses.Code(code.type(), method))
            .alwaysOverwrites(variable);
      }
    }
    return false;
  }
}
