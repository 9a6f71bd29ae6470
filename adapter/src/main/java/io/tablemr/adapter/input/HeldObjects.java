package io.tablemr.adapter.input;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/**
 * Follows the objects that a method takes from fields, to see whether one could carry something
 * from record to record. Setting and writing one cannot, and nor can a lookup in a collection.
 */
final class HeldObjects extends BasicInterpreter {
  private static final BasicValue HELD = new BasicValue(Type.getType(HeldObjects.class));
  private static final Pattern FORGETFUL_TYPES =
      Pattern.compile(
          "java/lang/(String|Integer|Long|Double|Float|Boolean|Character)"
              + "|java/(math|text|time|nio/charset)/.*|java/util/(Locale|regex/Pattern)"
              + "|.*/(Logger|Log|PrintStream|Counter|Configuration|JobConf|Schema|NullWritable)");
  private static final Set<String> LOOKUPS =
      Set.of("get", "getOrDefault", "contains", "containsKey", "size", "isEmpty");
  private static final Set<String> SETTING_CALLS = Set.of("set", "clear", "datum");
  private static final Set<String> WRITING_CALLS = Set.of("write", "collect", "getCounter");

  private boolean remembers;

  private HeldObjects() {
    super(Opcodes.ASM9);
  }

  static boolean mayRemember(String owner, MethodNode method) {
    HeldObjects held = new HeldObjects();
    try {
      new Analyzer<>(held).analyze(owner, method);
    } catch (AnalyzerException e) {
      return true;
    }
    return held.remembers;
  }

  @Override
  public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
    BasicValue result = super.newOperation(instruction);
    return instruction instanceof FieldInsnNode field ? held(Type.getType(field.desc)) : result;
  }

  @Override
  public BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value)
      throws AnalyzerException {
    if (instruction instanceof FieldInsnNode field && field.getOpcode() == Opcodes.GETFIELD) {
      return held(Type.getType(field.desc));
    }
    return instruction instanceof TypeInsnNode cast
            && cast.getOpcode() == Opcodes.CHECKCAST
            && HELD.equals(value)
        ? held(Type.getObjectType(cast.desc))
        : super.unaryOperation(instruction, value);
  }

  @Override
  public BasicValue binaryOperation(
      AbstractInsnNode instruction, BasicValue first, BasicValue second) throws AnalyzerException {
    return instruction.getOpcode() == Opcodes.AALOAD
        ? first
        : super.binaryOperation(instruction, first, second);
  }

  /** Only a store into an array has three operands. */
  @Override
  public BasicValue ternaryOperation(
      AbstractInsnNode instruction, BasicValue array, BasicValue index, BasicValue value) {
    remembers |= HELD.equals(array);
    return null;
  }

  @Override
  public BasicValue naryOperation(AbstractInsnNode instruction, List<? extends BasicValue> operands)
      throws AnalyzerException {
    if (!operands.contains(HELD)) {
      return super.naryOperation(instruction, operands);
    }
    if (instruction instanceof MethodInsnNode call) {
      Type result = Type.getReturnType(call.desc);
      if (operands.lastIndexOf(HELD) == 0
          && call.owner.startsWith("java/util/")
          && LOOKUPS.contains(call.name)) {
        return held(result);
      }
      boolean sets =
          operands.lastIndexOf(HELD) == 0
              && !call.owner.startsWith("java/")
              && result.getSort() == Type.VOID
              && SETTING_CALLS.stream().anyMatch(call.name::startsWith);
      if (sets
          || WRITING_CALLS.contains(call.name)
          || FORGETFUL_TYPES.matcher(call.owner).matches()) {
        return super.naryOperation(instruction, operands);
      }
    }
    remembers = true;
    return super.naryOperation(instruction, operands);
  }

  @Override
  public BasicValue merge(BasicValue one, BasicValue other) {
    boolean anyHeld = HELD.equals(one) || HELD.equals(other);
    return anyHeld && one.isReference() && other.isReference() ? HELD : super.merge(one, other);
  }

  private BasicValue held(Type type) {
    BasicValue value = newValue(type);
    return value != null
            && value.isReference()
            && !FORGETFUL_TYPES.matcher(type.getInternalName()).matches()
        ? HELD
        : value;
  }
}
