package io.tablemr.engine.classes.statics;

import io.tablemr.engine.classes.statics.Effects.Effect;
import io.tablemr.engine.classes.statics.HeldValues.Held;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** What one method does with the job's statics, and in which order. */
final class StaticUses {
  private final OwnClasses classes;
  private final MethodNode method;
  private final HeldValues values;
  private final Map<String, BitSet> reads = new HashMap<>();
  private final Map<String, BitSet> overwrites = new HashMap<>();
  private final Set<String> touched = new HashSet<>();
  private final Set<String> written = new HashSet<>();
  private final List<Set<Integer>> successors = new ArrayList<>();
  private final List<Set<Integer>> handlers = new ArrayList<>();

  StaticUses(OwnClasses classes, OwnClasses.Code code) throws AnalyzerException {
    this.classes = classes;
    this.method = code.method();
    this.values = new HeldValues(classes, code);
    if (!values.anyInMethod()) {
      return;
    }
    Frame<BasicValue>[] frames = traceFlow(code.type().name);
    for (int at = 0; at < frames.length; at++) {
      if (frames[at] != null) {
        examine(at, frames[at]);
      }
    }
    for (String variable : values.lostTrackOf()) {
      note(0, variable, Effect.CHANGE);
    }
  }

  Set<String> touched() {
    return touched;
  }

  Set<String> written() {
    return written;
  }

  boolean reads(String variable) {
    return !places(reads, variable).isEmpty();
  }

  boolean readsBeforeWriting(String variable) {
    return reachedWithoutOverwriting(variable).intersects(places(reads, variable));
  }

  boolean alwaysOverwrites(String variable) {
    return written.contains(variable)
        && reachedWithoutOverwriting(variable).stream()
            .noneMatch(at -> method.instructions.get(at).getOpcode() == Opcodes.RETURN);
  }

  private BitSet reachedWithoutOverwriting(String variable) {
    BitSet stops = places(overwrites, variable);
    BitSet reached = new BitSet();
    Deque<Integer> toVisit = new ArrayDeque<>(List.of(0));
    while (!toVisit.isEmpty()) {
      int at = toVisit.pop();
      if (!reached.get(at)) {
        reached.set(at);
        toVisit.addAll(handlers.get(at));
        if (!stops.get(at)) {
          toVisit.addAll(successors.get(at));
        }
      }
    }
    return reached;
  }

  private Frame<BasicValue>[] traceFlow(String owner) throws AnalyzerException {
    for (int at = 0; at < method.instructions.size(); at++) {
      successors.add(new HashSet<>());
      handlers.add(new HashSet<>());
    }
    return new Analyzer<>(values) {
      @Override
      protected void newControlFlowEdge(int from, int to) {
        successors.get(from).add(to);
      }

      @Override
      protected boolean newControlFlowExceptionEdge(int from, int to) {
        handlers.get(from).add(to);
        return true;
      }
    }.analyze(owner, method);
  }

  private void examine(int at, Frame<BasicValue> frame) {
    AbstractInsnNode instruction = method.instructions.get(at);
    int opcode = instruction.getOpcode();
    FieldInsnNode access = values.staticAccess(instruction);
    if (access != null && access.getOpcode() == Opcodes.GETSTATIC) {
      note(at, values.reference(access), Effect.READ);
    } else if (access != null) {
      note(at, values.reference(access), Effect.OVERWRITE);
      note(at, values.contents(access), Effect.OVERWRITE);
      note(at, frame, 0, Effect.CHANGE);
    } else if (instruction instanceof MethodInsnNode call) {
      examineCall(at, frame, call);
    } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      Effect effect = dynamic.name.startsWith("makeConcat") ? Effect.READ : Effect.CHANGE;
      noteOperands(at, frame, Type.getArgumentCount(dynamic.desc), effect);
    } else if (opcode == Opcodes.GETFIELD || opcode == Opcodes.ARRAYLENGTH) {
      note(at, frame, 0, Effect.READ);
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      note(at, frame, 1, Effect.READ);
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      noteOperands(at, frame, 3, Effect.CHANGE);
    } else if (opcode == Opcodes.PUTFIELD) {
      noteOperands(at, frame, 2, Effect.CHANGE);
    } else if (opcode == Opcodes.ARETURN || opcode == Opcodes.PUTSTATIC) {
      note(at, frame, 0, Effect.CHANGE); // Whoever gets the object may do anything to it.
    }
  }

  private void examineCall(int at, Frame<BasicValue> frame, MethodInsnNode call) {
    int arguments = Type.getArgumentCount(call.desc);
    noteOperands(at, frame, arguments, Effects.onArguments(classes, call));
    if (call.getOpcode() != Opcodes.INVOKESTATIC
        && operand(frame, arguments) instanceof Held held) {
      note(at, held.variable(), Effects.onReceiver(classes, call, held.isWhole()));
    }
  }

  private void noteOperands(int at, Frame<BasicValue> frame, int count, Effect effect) {
    for (int depth = 0; depth < count; depth++) {
      note(at, frame, depth, effect);
    }
  }

  private void note(int at, Frame<BasicValue> frame, int depth, Effect effect) {
    if (operand(frame, depth) instanceof Held held) {
      note(at, held.variable(), effect);
    }
  }

  private void note(int at, String variable, Effect effect) {
    touched.add(variable);
    if (effect != Effect.READ) {
      written.add(variable);
    }
    if (effect == Effect.OVERWRITE) {
      places(overwrites, variable).set(at);
    } else if (effect != Effect.WORK_IN) {
      places(reads, variable).set(at);
    }
  }

  private static BasicValue operand(Frame<BasicValue> frame, int depth) {
    return frame.getStack(frame.getStackSize() - 1 - depth);
  }

  private static BitSet places(Map<String, BitSet> byVariable, String variable) {
    byVariable.putIfAbsent(variable, new BitSet());
    return byVariable.get(variable);
  }
}
