package io.tablemr.engine.classes.statics;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Recognises a method of the job's own, such as a pair's {@code set}, that refills its object. */
final class Setters {
  /** The fields that still hold what they held before the call. */
  private final Set<String> stale = new HashSet<>();

  /** The loads of {@code this} and of stale fields that have not yet led to an overwrite. */
  private final Set<AbstractInsnNode> loads = new HashSet<>();

  private Setters() {}

  /** Whether code with no branch overwrites every field of a class, and reads none before that. */
  static boolean setsAll(OwnClasses classes, String type, OwnClasses.Code code) {
    Setters setters = new Setters();
    try {
      return setters.listFields(classes, type) && setters.overwritesThem(code);
    } catch (AnalyzerException e) {
      return false;
    }
  }

  /** Returns false if there may be state that the fields do not show. */
  private boolean listFields(OwnClasses classes, String name) {
    ClassNode type = classes.find(name);
    if (type == null) {
      return name.equals("java/lang/Object");
    }
    for (FieldNode field : type.fields) {
      if ((field.access & Opcodes.ACC_STATIC) == 0 && !stale.add(field.name)) {
        return false;
      }
    }
    return (type.access & Opcodes.ACC_ABSTRACT) == 0 && listFields(classes, type.superName);
  }

  private boolean overwritesThem(OwnClasses.Code code) throws AnalyzerException {
    MethodNode method = code.method();
    Frame<SourceValue>[] frames =
        new Analyzer<>(new SourceInterpreter()).analyze(code.type().name, method);
    for (int at = 0; at < frames.length; at++) {
      AbstractInsnNode instruction = method.instructions.get(at);
      if (frames[at] == null || obscuresFlow(instruction)) {
        return false;
      }
      follow(instruction, frames[at]);
    }
    return frames.length > 0 && stale.isEmpty() && loads.isEmpty();
  }

  /** With no debugging data, only branches and handlers have labels. */
  private static boolean obscuresFlow(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return instruction instanceof LabelNode
        || (opcode >= Opcodes.DUP
            && opcode <= Opcodes.SWAP
            && instruction.getPrevious().getOpcode() != Opcodes.NEW);
  }

  private void follow(AbstractInsnNode instruction, Frame<SourceValue> frame) {
    int opcode = instruction.getOpcode();
    if (isThis(instruction)) {
      loads.add(instruction);
    } else if (instruction instanceof FieldInsnNode field) {
      if (opcode == Opcodes.PUTFIELD && isThis(source(frame, 1))) {
        loads.remove(source(frame, 1));
        stale.remove(field.name);
      } else if (opcode == Opcodes.GETFIELD && isThis(source(frame, 0))) {
        loads.remove(source(frame, 0));
        if (stale.contains(field.name)) {
          loads.add(field);
        }
      }
    } else if (instruction instanceof MethodInsnNode call
        && opcode != Opcodes.INVOKESTATIC
        && source(frame, Type.getArgumentCount(call.desc)) instanceof FieldInsnNode field
        && Effects.overwrites(call)
        && loads.remove(field)) {
      stale.remove(field.name);
    }
  }

  private static boolean isThis(AbstractInsnNode load) {
    return load instanceof VarInsnNode local && local.var == 0;
  }

  private static AbstractInsnNode source(Frame<SourceValue> frame, int depth) {
    return frame.getStack(frame.getStackSize() - 1 - depth).insns.iterator().next();
  }
}
