package io.tablemr.engine.classes.statics;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** Follows, through one method, the mutable objects that statics hold and the parts of them. */
final class HeldValues extends BasicInterpreter {
  private final OwnClasses classes;
  private final OwnClasses.Code code;
  private final Set<String> lostTrackOf = new HashSet<>();

  HeldValues(OwnClasses classes, OwnClasses.Code code) {
    super(Opcodes.ASM9);
    this.classes = classes;
    this.code = code;
  }

  /** Its type is a made-up one, by which the analyser tells such values apart. */
  static final class Held extends BasicValue {
    private final String variable;
    private final boolean whole;

    Held(String variable, boolean whole) {
      super(Type.getObjectType((whole ? "whole " : "part ").concat(variable)));
      this.variable = variable;
      this.whole = whole;
    }

    String variable() {
      return variable;
    }

    /** Whether it is surely the static's own object, and not one that was reached through it. */
    boolean isWhole() {
      return whole;
    }
  }

  /** A getter's callers stand for it. */
  boolean anyInMethod() {
    if (getterOf(code.method()) == null) {
      for (AbstractInsnNode instruction : code.method().instructions) {
        if (staticAccess(instruction) != null) {
          return true;
        }
      }
    }
    return false;
  }

  Set<String> lostTrackOf() {
    return lostTrackOf;
  }

  /**
   * The access to one of the job's statics that an instruction makes, or null. An initialiser's
   * work on its own class does not count: every copy of the class gets the same.
   */
  FieldInsnNode staticAccess(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    FieldInsnNode access = null;
    if (opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC) {
      access = (FieldInsnNode) instruction;
    } else if (opcode == Opcodes.INVOKESTATIC && instruction instanceof MethodInsnNode call) {
      OwnClasses.Code callee = classes.method(call.owner, call.name, call.desc);
      access = callee == null ? null : getterOf(callee.method());
    }
    ClassNode declarer = access == null ? null : classes.declarer(access);
    boolean initialises = code.method().name.equals("<clinit>") && code.type().equals(declarer);
    return declarer == null || initialises || isConstantList(access) ? null : access;
  }

  String reference(FieldInsnNode access) {
    return String.join(".", classes.declarer(access).name, access.name);
  }

  String contents(FieldInsnNode access) {
    return reference(access).concat(" contents");
  }

  @Override
  public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
    BasicValue held = heldBy(staticAccess(instruction));
    return held != null ? held : super.newOperation(instruction);
  }

  @Override
  public BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value)
      throws AnalyzerException {
    if (value instanceof Held held) {
      if (instruction.getOpcode() == Opcodes.CHECKCAST
          && !classes.isImmutable(Type.getObjectType(((TypeInsnNode) instruction).desc))) {
        return held;
      }
      if (instruction.getOpcode() == Opcodes.GETFIELD
          && !classes.isImmutable(Type.getType(((FieldInsnNode) instruction).desc))) {
        return new Held(held.variable(), false);
      }
    }
    return super.unaryOperation(instruction, value);
  }

  @Override
  public BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue left, BasicValue right)
      throws AnalyzerException {
    return instruction.getOpcode() == Opcodes.AALOAD && left instanceof Held array
        ? new Held(array.variable(), false)
        : super.binaryOperation(instruction, left, right);
  }

  @Override
  public BasicValue naryOperation(AbstractInsnNode instruction, List<? extends BasicValue> operands)
      throws AnalyzerException {
    BasicValue held = heldBy(staticAccess(instruction));
    if (held != null) {
      return held;
    }
    if (instruction instanceof MethodInsnNode call
        && call.getOpcode() != Opcodes.INVOKESTATIC
        && operands.get(0) instanceof Held receiver
        && !classes.isImmutable(Type.getReturnType(call.desc))
        && !Effects.usesJackson(call)
        && Effects.onReceiver(classes, call, receiver.isWhole()) != Effects.Effect.WORK_IN) {
      return new Held(receiver.variable(), false);
    }
    return super.naryOperation(instruction, operands);
  }

  @Override
  public BasicValue merge(BasicValue known, BasicValue arriving) {
    if (known.equals(arriving)) {
      return known;
    }
    if (known instanceof Held one) {
      if (arriving instanceof Held other && !one.variable().equals(other.variable())) {
        lostTrackOf.add(other.variable());
      }
      return new Held(one.variable(), false);
    }
    return arriving instanceof Held other
        ? new Held(other.variable(), false)
        : super.merge(known, arriving);
  }

  /** An enum hands out only copies of the array of its constants. */
  private boolean isConstantList(FieldInsnNode access) {
    return access.name.equals("$VALUES") && classes.isImmutable(Type.getObjectType(access.owner));
  }

  private BasicValue heldBy(FieldInsnNode access) {
    return access == null || classes.isImmutable(Type.getType(access.desc))
        ? null
        : new Held(contents(access), true);
  }

  /** Before Java 11, nested classes read each other's private statics through such methods. */
  private static FieldInsnNode getterOf(MethodNode method) {
    InsnList body = method.instructions;
    return (method.access & Opcodes.ACC_STATIC) != 0
            && method.desc.startsWith("()")
            && body.size() == 2
            && body.getFirst().getOpcode() == Opcodes.GETSTATIC
        ? (FieldInsnNode) body.getFirst()
        : null;
  }
}
