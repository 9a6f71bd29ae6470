package io.tablemr.engine.classes.statics;

import io.tablemr.engine.classes.statics.OwnClasses.Code;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The job's methods that a task may run: the instance methods of every class that the configuration
 * names or that task code makes, and the static methods that those call.
 */
final class TaskCode {
  private static final String TOOL_RUN = "run([Ljava/lang/String;)I";

  private final OwnClasses classes;
  private final List<Code> methods = new ArrayList<>();
  private final List<Code> initialisers = new ArrayList<>();
  private final Set<MethodNode> inTasks = new HashSet<>();
  private final Set<MethodNode> inInitialisers = new HashSet<>();
  private final Set<String> instantiated = new HashSet<>();

  TaskCode(OwnClasses classes, Configuration conf) {
    this.classes = classes;
    for (Map.Entry<String, String> setting : conf) {
      if (!setting.getKey().startsWith("yarn.") && !setting.getKey().equals(MRJobConfig.JOB_NAME)) {
        StringTokenizer words = new StringTokenizer(setting.getValue(), ",;=: \t\n\"");
        while (words.hasMoreTokens()) {
          instantiate(OwnClasses.asClassName(words.nextToken()));
        }
      }
    }
    int followed = 0;
    int initialised = 0;
    while (followed < methods.size() || initialised < initialisers.size()) {
      if (followed < methods.size()) {
        follow(methods.get(followed++), false);
      } else {
        follow(initialisers.get(initialised++), true);
      }
    }
  }

  List<Code> methods() {
    return methods;
  }

  boolean includes(MethodNode method) {
    return inTasks.contains(method);
  }

  /** Static initialisers of the classes that tasks use, and what they call. They run only once. */
  List<Code> initialisers() {
    return initialisers;
  }

  private void instantiate(String name) {
    if (name == null || !instantiated.add(name)) {
      return;
    }
    initialise(name);
    for (ClassNode type : classes.lineage(name)) {
      for (MethodNode method : type.methods) {
        if ((method.access & Opcodes.ACC_STATIC) == 0
            && !TOOL_RUN.equals(method.name + method.desc)) {
          reach(new Code(type, method), false);
        }
      }
    }
  }

  private void initialise(String name) {
    for (ClassNode type : classes.lineage(name)) {
      for (MethodNode method : type.methods) {
        if (method.name.equals("<clinit>")) {
          reach(new Code(type, method), true);
        }
      }
    }
  }

  private void reach(Code code, boolean once) {
    if (code != null && (once ? inInitialisers : inTasks).add(code.method())) {
      (once ? initialisers : methods).add(code);
    }
  }

  private void follow(Code code, boolean once) {
    for (AbstractInsnNode instruction : code.method().instructions) {
      if (instruction instanceof MethodInsnNode call) {
        call(call.owner, call.name, call.desc, call.getOpcode() == Opcodes.INVOKESTATIC, once);
      } else if (instruction instanceof FieldInsnNode field) {
        initialise(field.owner);
      } else if (instruction instanceof LdcInsnNode constant && !namesALogger(constant)) {
        instantiate(OwnClasses.classIn(constant));
      } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
        for (Object argument : dynamic.bsmArgs) {
          if (argument instanceof Handle target) {
            boolean isStatic = target.getTag() == Opcodes.H_INVOKESTATIC;
            call(target.getOwner(), target.getName(), target.getDesc(), isStatic, false);
          }
        }
      }
    }
  }

  /** A receiver may come from anywhere, so a call on one counts as making its class. */
  private void call(String owner, String name, String descriptor, boolean isStatic, boolean once) {
    if (isStatic) {
      initialise(owner);
    } else {
      instantiate(owner);
    }
    reach(classes.method(owner, name, descriptor), once);
  }

  private static boolean namesALogger(LdcInsnNode constant) {
    return constant.getNext() instanceof MethodInsnNode call
        && (call.name.startsWith("getLog") || call.name.equals("desiredAssertionStatus"));
  }
}
