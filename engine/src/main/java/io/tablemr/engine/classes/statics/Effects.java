package io.tablemr.engine.classes.statics;

import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What the JDK's and Hadoop's common classes do to an object. Anything unknown may change it. */
final class Effects {
  enum Effect {
    READ,
    /** Leaves nothing of the earlier state. */
    OVERWRITE,
    /** Uses the object as working space, as a date format does, and leaves nothing to be read. */
    WORK_IN,
    /** May both read and write. */
    CHANGE
  }

  private static final Set<String> SHAREABLE =
      words(
          """
          java/lang/String java/lang/Integer java/lang/Long java/lang/Double java/lang/Float
          java/lang/Short java/lang/Byte java/lang/Character java/lang/Boolean java/lang/Class
          java/math/BigDecimal java/math/BigInteger java/math/MathContext java/math/RoundingMode
          java/util/regex/Pattern java/util/Locale java/util/UUID java/util/TimeZone
          java/util/concurrent/TimeUnit java/util/logging/Logger java/nio/charset/Charset
          java/nio/file/Path java/io/File java/net/URI java/net/URL
          org/apache/hadoop/fs/Path org/apache/hadoop/fs/FileSystem org/apache/hadoop/io/NullWritable
          org/apache/log4j/Logger org/apache/commons/logging/Log org/slf4j/Logger
          org/apache/logging/log4j/Logger org/apache/avro/Schema org/apache/avro/specific/SpecificData
          org/apache/avro/io/DatumWriter org/apache/avro/io/DatumReader org/apache/orc/TypeDescription
          org/apache/avro/message/BinaryMessageEncoder org/apache/avro/message/BinaryMessageDecoder
          com/google/common/base/Splitter com/google/common/base/Joiner com/google/gson/Gson
          com/google/common/base/CharMatcher com/google/common/hash/HashFunction
          org/joda/time/format/DateTimeFormatter org/apache/commons/lang/time/FastDateFormat
          org/apache/commons/lang3/time/FastDateFormat""");

  private static final Set<String> READERS =
      words(
          """
          size length equals hashCode compareTo compare indexOf lastIndexOf charAt substring clone
          toString toArray copyBytes iterator keySet entrySet values hasNext first last firstKey
          lastKey floorKey ceilingKey floorEntry ceilingEntry intValue longValue doubleValue
          membershipTest""");

  private static final Set<String> ARGUMENT_READERS =
      words(
          """
          write collect append print println debug info warn error equals compareTo compare
          contains containsKey containsValue indexOf valueOf toString hashCode binarySearch
          split startsWith endsWith""");

  private static final Set<String> JACKSON_USES =
      words(
          """
          readValue readTree writeValue writeValueAsString writeValueAsBytes convertValue
          treeToValue valueToTree createObjectNode createArrayNode""");

  private static final Set<String> UNREPEATABLE =
      words("currentTimeMillis nanoTime now random randomUUID createTempFile");

  private Effects() {}

  static boolean isShareable(String type) {
    return SHAREABLE.contains(type) || type.startsWith("java/time/");
  }

  static Effect onReceiver(OwnClasses classes, MethodInsnNode call, boolean whole) {
    OwnClasses.Code own = classes.method(call.owner, call.name, call.desc);
    if (own != null) {
      if (isGetter(own.method())) {
        return Effect.READ;
      }
      return whole && Setters.setsAll(classes, call.owner, own) ? Effect.OVERWRITE : Effect.CHANGE;
    }
    if (isShareable(call.owner) || usesJackson(call) || reads(call, whole)) {
      return Effect.READ;
    }
    if (whole && overwrites(call)) {
      return Effect.OVERWRITE;
    }
    return whole && worksIn(call) ? Effect.WORK_IN : Effect.CHANGE;
  }

  static Effect onArguments(OwnClasses classes, MethodInsnNode call) {
    if (classes.method(call.owner, call.name, call.desc) != null) {
      return Effect.CHANGE;
    }
    boolean copies = isPlainWritable(call.owner) && !call.desc.contains("/Writable;");
    boolean reads =
        (ARGUMENT_READERS.contains(call.name) && !call.desc.contains("Ljava/io/DataOutput;"))
            || (copies && (call.name.equals("set") || call.name.equals("<init>")))
            || (call.owner.equals("java/lang/String") && call.name.equals("<init>"))
            || (call.owner.endsWith("Map") && call.name.equals("get"));
    return reads ? Effect.READ : Effect.CHANGE;
  }

  /** Whether a second copy of a class, running this initialiser, might get other values. */
  static boolean differsEachTime(MethodNode initialiser) {
    for (AbstractInsnNode instruction : initialiser.instructions) {
      if (instruction instanceof MethodInsnNode call
          && (UNREPEATABLE.contains(call.name)
              || (call.owner.endsWith("Random") && call.name.startsWith("next"))
              || (call.owner.equals("java/util/Date") && call.desc.equals("()V"))
              || (call.owner.equals("org/apache/hadoop/fs/FileSystem") && call.name.equals("open"))
              || call.owner.equals("java/io/FileWriter")
              || call.owner.equals("java/io/FileOutputStream"))) {
        return true;
      }
    }
    return false;
  }

  /** Avro's reflection remembers classes by name, so it cannot work with two copies of one. */
  static boolean needsOneCopy(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call
          && call.owner.startsWith("org/apache/avro/reflect/")) {
        return true;
      }
    }
    return false;
  }

  /** A mapper is safe to share, but the driver may still configure it. */
  static boolean usesJackson(MethodInsnNode call) {
    return call.owner.endsWith("/ObjectMapper") && JACKSON_USES.contains(call.name);
  }

  private static boolean reads(MethodInsnNode call, boolean whole) {
    String name = call.name;
    if (!isPlainData(call.owner) || call.owner.endsWith("ThreadLocal")) {
      return false;
    }
    return READERS.contains(name)
        || (name.startsWith("get") && !name.startsWith("getAnd"))
        || name.startsWith("is")
        || name.startsWith("contains")
        || (name.equals("write") && call.desc.equals("(Ljava/io/DataOutput;)V"))
        || (name.equals("next") && !whole && call.owner.equals("java/util/Iterator"));
  }

  static boolean overwrites(MethodInsnNode call) {
    return switch (call.name) {
      case "set", "readFields" ->
          isPlainWritable(call.owner) && !call.owner.equals("org/apache/hadoop/io/MapWritable");
      case "datum" -> call.owner.startsWith("org/apache/avro/mapred/") && call.desc.endsWith(")V");
      case "clear" -> isPlainData(call.owner) && call.desc.equals("()V");
      case "setLength" -> call.getPrevious().getOpcode() == Opcodes.ICONST_0;
      case "setTime", "setTimeInMillis" -> call.owner.startsWith("java/util/");
      case "reset" ->
          call.owner.equals("java/security/MessageDigest")
              || call.owner.equals("java/util/zip/CRC32")
              || (call.owner.equals("java/util/regex/Matcher") && !call.desc.startsWith("()"));
      default -> false;
    };
  }

  private static boolean worksIn(MethodInsnNode call) {
    if (call.owner.startsWith("java/text/")) {
      return call.name.equals("format") || call.name.equals("parse");
    }
    return call.owner.equals("java/security/MessageDigest") && call.desc.equals("([B)[B");
  }

  private static boolean isPlainWritable(String type) {
    return type.startsWith("org/apache/hadoop/io/")
        && (type.endsWith("Writable") || type.endsWith("/Text"));
  }

  /** Classes whose getters change nothing, unlike those of a calendar, a reader or a buffer. */
  private static boolean isPlainData(String type) {
    return isPlainWritable(type)
        || type.startsWith("[")
        || type.startsWith("java/lang/")
        || type.startsWith("com/google/common/collect/")
        || type.startsWith("org/apache/hadoop/conf/")
        || type.startsWith("org/apache/hadoop/util/bloom/")
        || (type.startsWith("java/util/") && !type.endsWith("Calendar"));
  }

  private static boolean isGetter(MethodNode method) {
    InsnList body = method.instructions;
    return body.size() == 3 && body.get(1).getOpcode() == Opcodes.GETFIELD;
  }

  private static Set<String> words(String text) {
    return Set.of(text.replace('\n', ' ').split(" ", -1));
  }
}
