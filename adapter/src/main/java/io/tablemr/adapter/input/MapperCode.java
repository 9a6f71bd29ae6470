package io.tablemr.adapter.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Reads a mapper's bytecode to see whether it could tell estimated splits from exact ones. Any
 * doubt means that it could.
 */
final class MapperCode {
  private static final String ERASED_MAP = "(Ljava/lang/Object;Ljava/lang/Object;";
  private static final Set<String> PER_SPLIT_METHODS = Set.of("run", "cleanup", "close");
  private static final Set<String> SET_UP_METHODS =
      Set.of("<init>", "<clinit>", "setup", "configure");
  private static final Set<String> EMITTING_CALLS = Set.of("write", "increment");
  private static final Set<String> REVEALING_CALLS =
      Set.of("getCurrentKey", "getInputSplit", "getTaskAttemptID");

  private static final Pattern CHANGING_CALLS =
      Pattern.compile(
          "add|put|set|remove|merge|compute|compareAnd|getAnd|incr|decr|offer|poll|push|pop|next(?!Token|Element|$)");
  private static final String ARRAY = "array";
  private static final String COLLECTION = "collection";

  private final ClassLoader loader;
  private final boolean keyIsOffset;
  private final List<String> shuffled;
  private final Set<String> visited = new HashSet<>();
  private boolean overridesMap;

  private MapperCode(JobConf conf, boolean keyIsOffset) {
    this.loader = conf.getClassLoader();
    this.shuffled =
        List.of(
            conf.get(MRJobConfig.MAP_OUTPUT_KEY_CLASS, conf.get(MRJobConfig.OUTPUT_KEY_CLASS, "")),
            conf.get(
                MRJobConfig.MAP_OUTPUT_VALUE_CLASS, conf.get(MRJobConfig.OUTPUT_VALUE_CLASS, "")));
    this.keyIsOffset = keyIsOffset;
  }

  /** Whether the mapper neither reads a byte offset nor acts once for each split. */
  static boolean ignoresSplits(String mapper, boolean keyIsOffset, JobConf conf)
      throws IOException {
    if (conf.get("mapred.map.runner.class") != null
        || conf.get("mapreduce.chain.mapper.size") != null) {
      return false;
    }
    MapperCode code = new MapperCode(conf, keyIsOffset);
    return code.isBlind(mapper.replace('.', '/'), true) && (code.overridesMap || !keyIsOffset);
  }

  private boolean isBlind(String className, boolean isMapper) throws IOException {
    if (className.startsWith("java/")
        || className.equals("org/apache/hadoop/mapreduce/Mapper")
        || (!isMapper && className.startsWith("org/apache/hadoop/"))
        || !visited.add(className)) {
      return true;
    }
    ClassNode type = new ClassNode();
    try (InputStream in = loader.getResourceAsStream(className + ".class")) {
      if (in == null) {
        return false;
      }
      new ClassReader(in).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    } catch (IllegalArgumentException newerThanWeCanRead) {
      return false;
    }
    if (!isBlind(type.superName, isMapper)) {
      return false;
    }
    for (MethodNode method : type.methods) {
      if ((isMapper && !isBlindEntryPoint(method)) || !callsAreBlind(method)) {
        return false;
      }
    }
    return true;
  }

  private boolean isBlindEntryPoint(MethodNode method) {
    if (PER_SPLIT_METHODS.contains(method.name)) {
      return method.instructions.size() <= 1;
    }
    if (SET_UP_METHODS.contains(method.name)
        ? emits(method)
        : keepsCount(method) || changesHeldObject(method)) {
      return false;
    }
    if (!method.name.equals("map")) {
      return true;
    }
    overridesMap |= method.desc.startsWith(ERASED_MAP);
    if (!keyIsOffset || (method.access & Opcodes.ACC_BRIDGE) != 0) {
      return true;
    }
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof VarInsnNode local && local.var == 1) {
        return false;
      }
    }
    return true;
  }

  private static boolean emits(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call && EMITTING_CALLS.contains(call.name)) {
        return true;
      }
    }
    return false;
  }

  /**
   * A flag or a line number that outlives one record starts afresh with each split. Filling in a
   * key's or a value's field, without reading what it held, is like calling its setter.
   */
  private boolean keepsCount(MethodNode method) {
    Set<String> read = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode field && !field.desc.startsWith("Lorg/apache/")) {
        String name = field.owner + "." + field.name;
        if (field.getOpcode() == Opcodes.GETFIELD) {
          read.add(name);
        } else if (field.getOpcode() == Opcodes.PUTSTATIC
            || (field.getOpcode() == Opcodes.PUTFIELD
                && (read.contains(name) || !shuffled.contains(field.owner.replace('/', '.'))))) {
          return true;
        }
      }
    }
    return false;
  }

  /** The count may also be in a collection, an array or a Writable that a field holds. */
  private static boolean changesHeldObject(MethodNode method) {
    Set<String> held = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof FieldInsnNode field) {
        held.add(
            field.desc.startsWith("[")
                ? ARRAY
                : field.desc.startsWith("Ljava/util/") ? COLLECTION : field.desc);
      } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE && held.contains(ARRAY)) {
        return true;
      } else if (instruction instanceof MethodInsnNode call && revealsChange(call, held)) {
        return true;
      }
    }
    return false;
  }

  private static boolean revealsChange(MethodInsnNode call, Set<String> held) {
    return call.owner.startsWith("java/util/")
        ? held.contains(COLLECTION) && CHANGING_CALLS.matcher(call.name).lookingAt()
        : call.name.equals("get")
            && call.owner.endsWith("Writable")
            && held.contains("L" + call.owner + ";");
  }

  /** Follows the context into the job's other classes, where the key could be asked for. */
  private boolean callsAreBlind(MethodNode method) throws IOException {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call
          && (REVEALING_CALLS.contains(call.name)
              || (call.desc.contains("Context;") && !isBlind(call.owner, false)))) {
        return false;
      }
    }
    return true;
  }
}
