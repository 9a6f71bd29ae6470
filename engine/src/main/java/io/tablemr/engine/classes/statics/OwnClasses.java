package io.tablemr.engine.classes.statics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** The job's own classes, parsed as they are asked for. */
final class OwnClasses {
  private static final int MOST_CLASSES = 1500;

  private final Function<String, byte[]> classFiles;
  private final Map<String, ClassNode> parsed = new HashMap<>();
  private final Set<String> foreign = new HashSet<>();
  private final Map<String, Boolean> immutable = new HashMap<>();

  OwnClasses(Function<String, byte[]> classFiles) {
    this.classFiles = classFiles;
  }

  /** A method and its class. It is no record, because a record's hash is slow to link. */
  static final class Code {
    private final ClassNode type;
    private final MethodNode method;

    Code(ClassNode type, MethodNode method) {
      this.type = type;
      this.method = method;
    }

    ClassNode type() {
      return type;
    }

    MethodNode method() {
      return method;
    }
  }

  /** The job reaches more code than is worth reading, or code that cannot be read. */
  static final class TooMuchCode extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Returns null for a class that is not the job's own. */
  ClassNode find(String name) {
    ClassNode type = parsed.get(name);
    if (type != null || name == null || foreign.contains(name)) {
      return type;
    }
    byte[] bytes = classFiles.apply(name);
    if (bytes == null) {
      foreign.add(name);
      return null;
    }
    if (parsed.size() == MOST_CLASSES) {
      throw new TooMuchCode();
    }
    type = new ClassNode();
    try {
      new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      throw new TooMuchCode();
    }
    parsed.put(name, type);
    return type;
  }

  /** The class and its supertypes, as far as they are the job's own. */
  List<ClassNode> lineage(String name) {
    List<ClassNode> types = new ArrayList<>();
    ClassNode type = find(name);
    if (type != null) {
      types.add(type);
      for (String implemented : type.interfaces) {
        types.addAll(lineage(implemented));
      }
      types.addAll(lineage(type.superName));
    }
    return types;
  }

  /** Returns null for a method that is not the job's own. */
  Code method(String owner, String name, String descriptor) {
    for (ClassNode type : lineage(owner)) {
      for (MethodNode method : type.methods) {
        if (method.name.equals(name) && method.desc.equals(descriptor)) {
          return new Code(type, method);
        }
      }
    }
    return null;
  }

  /** Returns null for a field that is not the job's own. */
  ClassNode declarer(FieldInsnNode access) {
    for (ClassNode type : lineage(access.owner)) {
      for (FieldNode field : type.fields) {
        if (field.name.equals(access.name)) {
          return type;
        }
      }
    }
    return null;
  }

  /** Whether threads can share a value of this type, and learn nothing of each other from it. */
  boolean isImmutable(Type type) {
    if (type.getSort() != Type.OBJECT) {
      return type.getSort() != Type.ARRAY;
    }
    String name = type.getInternalName();
    ClassNode own = find(name);
    if (own == null) {
      return Effects.isShareable(name);
    }
    Boolean known = immutable.putIfAbsent(name, false);
    if (known == null) {
      known = hasOnlyImmutableFields(own);
      immutable.put(name, known);
    }
    return known;
  }

  /** Every class seen so far or named here, and every class that their code names. */
  List<ClassNode> wholeProgram(Collection<String> more) {
    Deque<String> toVisit = new ArrayDeque<>(parsed.keySet());
    toVisit.addAll(more);
    Set<String> seen = new HashSet<>();
    List<ClassNode> program = new ArrayList<>();
    while (!toVisit.isEmpty()) {
      for (ClassNode type : lineage(toVisit.pop())) {
        if (seen.add(type.name)) {
          program.add(type);
          for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
              addNamed(instruction, toVisit);
            }
          }
        }
      }
    }
    return program;
  }

  /** The class that a constant names, as a class literal or for {@code Class.forName}; or null. */
  static String classIn(LdcInsnNode constant) {
    if (constant.cst instanceof Type type && type.getSort() == Type.OBJECT) {
      return type.getInternalName();
    }
    return constant.cst instanceof String text ? asClassName(text) : null;
  }

  /** Returns the internal form, or null if no class could have this name. */
  static String asClassName(String text) {
    if (text.isEmpty() || !Character.isJavaIdentifierStart(text.charAt(0))) {
      return null;
    }
    for (int i = 1; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next != '.' && (next < ' ' || !Character.isJavaIdentifierPart(next))) {
        return null;
      }
    }
    return text.replace('.', '/');
  }

  private static void addNamed(AbstractInsnNode instruction, Deque<String> names) {
    if (instruction instanceof MethodInsnNode call) {
      names.add(call.owner);
    } else if (instruction instanceof FieldInsnNode field) {
      names.add(field.owner);
    } else if (instruction instanceof TypeInsnNode type) {
      names.add(type.desc);
    } else if (instruction instanceof LdcInsnNode constant && classIn(constant) != null) {
      names.add(classIn(constant));
    } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      for (Object argument : dynamic.bsmArgs) {
        if (argument instanceof Handle target) {
          names.add(target.getOwner());
        }
      }
    }
  }

  private boolean hasOnlyImmutableFields(ClassNode type) {
    boolean isEnum = (type.access & Opcodes.ACC_ENUM) != 0;
    if (!isEnum && (type.access & Opcodes.ACC_ABSTRACT) != 0) {
      return false;
    }
    for (FieldNode field : type.fields) {
      if ((field.access & Opcodes.ACC_STATIC) == 0
          && ((field.access & Opcodes.ACC_FINAL) == 0 || !isImmutable(Type.getType(field.desc)))) {
        return false;
      }
    }
    return Set.of("java/lang/Object", "java/lang/Enum", "java/lang/Record").contains(type.superName)
        || isImmutable(Type.getObjectType(type.superName));
  }
}
