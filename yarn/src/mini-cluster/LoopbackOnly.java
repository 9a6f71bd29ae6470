import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Some of Hadoop's servers listen on every interface, whatever the configuration says. The mini
 * cluster asks for no password, so it runs copies of them that listen on loopback.
 */
public final class LoopbackOnly {
  private static final String LOOPBACK = "127.0.0.1";
  private static final List<String> SERVERS =
      List.of(
          "org/apache/hadoop/mapred/ShuffleHandler",
          "org/apache/hadoop/mapred/TaskAttemptListenerImpl",
          "org/apache/hadoop/mapreduce/v2/app/client/MRClientService",
          "org/apache/hadoop/net/ServerSocketUtil",
          "org/apache/hadoop/yarn/webapp/WebApps$Builder");

  private LoopbackOnly() {}

  public static void main(String[] args) throws IOException {
    for (String server : SERVERS) {
      ClassNode type = new ClassNode();
      new ClassReader(server).accept(type, 0);
      boolean changed = false;
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          changed |= confine(instruction, method.instructions);
        }
      }
      if (!changed) {
        throw new IllegalStateException(server + " no longer opens its socket in a known way");
      }
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.accept(writer);
      Path file = Path.of(args[0], server + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, writer.toByteArray());
    }
  }

  private static boolean confine(AbstractInsnNode instruction, InsnList code) {
    if (instruction instanceof LdcInsnNode constant && constant.cst.equals("0.0.0.0")) {
      constant.cst = LOOPBACK;
      return true;
    }
    if (!(instruction instanceof MethodInsnNode call)) {
      return false;
    }
    switch (call.owner + "." + call.name + call.desc) {
      case "java/net/InetSocketAddress.<init>(I)V" -> {
        code.insertBefore(call, new LdcInsnNode(LOOPBACK));
        code.insertBefore(call, new InsnNode(Opcodes.SWAP));
        call.desc = "(Ljava/lang/String;I)V";
        return true;
      }
      case "java/net/ServerSocket.<init>(I)V" -> {
        code.insertBefore(call, new InsnNode(Opcodes.ICONST_0));
        code.insertBefore(
            call,
            new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                "java/net/InetAddress",
                "getLoopbackAddress",
                "()Ljava/net/InetAddress;"));
        call.desc = "(IILjava/net/InetAddress;)V";
        return true;
      }
      default -> {
        return false;
      }
    }
  }
}
