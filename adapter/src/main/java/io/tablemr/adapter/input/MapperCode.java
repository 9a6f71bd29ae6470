package io.tablemr.adapter.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
      if ((isMapper && !isBlindEntryPoint(className, method)) || !callsAreBlind(method)) {
        return false;
      }
    }
    return true;
  }

  private boolean isBlindEntryPoint(String owner, MethodNode method) {
    if (PER_SPLIT_METHODS.contains(method.name)) {
      return method.instructions.size() <= 1;
    }
    if (SET_UP_METHODS.contains(method.name)
        ? emits(method)
        : keepsCount(method) || HeldObjects.mayRemember(owner, method)) {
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
   * key or a value, without reading what it held, keeps nothing.
   */
  private boolean keepsCount(MethodNode method) {
    Set<String> read = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode field) {
        String name = field.owner + "." + field.name;
        boolean ofRecord =
            field.desc.startsWith("Lorg/apache/")
                || shuffled.contains(field.owner.replace('/', '.'));
        if (field.getOpcode() == Opcodes.GETFIELD || field.getOpcode() == Opcodes.GETSTATIC) {
          read.add(name);
        } else if (!ofRecord || read.contains(name)) {
          return true;
        }
      }
    }
    return false;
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
