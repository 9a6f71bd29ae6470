import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.log4j.FileAppender;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.apache.log4j.PatternLayout;

/** One data node and one node manager, whose containers are real JVMs with only Hadoop on them. */
public final class MiniCluster {
  private static final String QUICK_JVM = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx400m";
  private static final String HEARTBEAT_MILLIS = "100";

  private MiniCluster() {}

  /** Takes the folder that the script built, and perhaps a folder to work in. */
  public static void main(String[] args) throws IOException, InterruptedException {
    boolean temporary = args.length == 1;
    Path folder =
        temporary
            ? Files.createTempDirectory("tablemr-cluster")
            : Files.createDirectories(Path.of(args[1]).toAbsolutePath());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(folder, temporary)));
    logTo(folder.resolve("cluster.log"));
    System.setProperty("test.build.data", folder.toString());

    Configuration conf = new Configuration();
    serverSettings(folder).forEach(conf::set);

    MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).numDataNodes(1).build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());
    hdfs.getFileSystem().mkdirs(hdfs.getFileSystem().getHomeDirectory());
    // Only now, or one of HDFS's servers might take the port that was found free.
    chooseAddresses(conf);
    MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn");
    yarn.init(conf);
    yarn.start();

    Path confFolder = Files.createDirectories(folder.resolve("conf"));
    writeClientFiles(confFolder, yarn.getConfig(), Path.of(args[0]));
    System.out.println(
        "YARN's pages: http://" + yarn.getConfig().get("yarn.resourcemanager.webapp.address"));
    System.out.println("The cluster is ready. Ctrl-C stops it. In another terminal:");
    System.out.println("export HADOOP_CONF_DIR=" + confFolder);
    Thread.currentThread().join();
  }

  private static Map<String, String> serverSettings(Path folder) {
    return Map.of(
        "hadoop.tmp.dir", folder.resolve("tmp").toString(),
        "yarn.app.mapreduce.am.staging-dir", "/tmp/staging",
        "yarn.minicluster.yarn.nodemanager.resource.memory-mb", "2048",
        "yarn.scheduler.minimum-allocation-mb", "512",
        "yarn.scheduler.capacity.maximum-am-resource-percent", "0.5",
        "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", HEARTBEAT_MILLIS,
        "yarn.nodemanager.disk-health-checker.enable", "false",
        "yarn.nodemanager.admin-env", "JAVA_HOME=" + System.getProperty("java.home"),
        "mapreduce.jobhistory.move.interval-ms", "1000");
  }

  /** The web port goes into every tracking URL, so it must be known before the server starts. */
  private static void chooseAddresses(Configuration conf) throws IOException {
    conf.setBoolean("yarn.minicluster.fixed.ports", true);
    for (String service : List.of("", "admin.", "scheduler.", "resource-tracker.")) {
      conf.set("yarn.resourcemanager." + service + "address", "localhost:0");
    }
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      conf.set("yarn.resourcemanager.webapp.address", "localhost:" + free.getLocalPort());
    }
  }

  private static void writeClientFiles(Path folder, Configuration cluster, Path built)
      throws IOException {
    Configuration core = copy(cluster, "fs.defaultFS");
    core.set("dfs.replication", "1");
    write(core, folder.resolve("core-site.xml"));

    Configuration yarn =
        copy(
            cluster,
            "yarn.resourcemanager.address",
            "yarn.resourcemanager.scheduler.address",
            "yarn.resourcemanager.webapp.address");
    yarn.set("yarn.application.classpath", built + "/classes," + built + "/lib/*");
    write(yarn, folder.resolve("yarn-site.xml"));

    Configuration mapred =
        copy(
            cluster,
            "mapreduce.framework.name",
            "mapreduce.jobhistory.address",
            "mapreduce.jobhistory.webapp.address",
            "yarn.app.mapreduce.am.staging-dir");
    mapred.set("mapreduce.application.classpath", built + "/classes");
    mapred.set("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", HEARTBEAT_MILLIS);
    mapred.set("yarn.app.mapreduce.am.command-opts", QUICK_JVM);
    mapred.set("yarn.app.mapreduce.am.resource.mb", "512");
    for (String task : List.of("map", "reduce")) {
      mapred.set("mapreduce." + task + ".java.opts", QUICK_JVM);
      mapred.set("mapreduce." + task + ".memory.mb", "512");
    }
    write(mapred, folder.resolve("mapred-site.xml"));
  }

  private static Configuration copy(Configuration from, String... names) {
    Configuration copy = new Configuration(false);
    for (String name : names) {
      copy.set(name, from.get(name));
    }
    return copy;
  }

  private static void write(Configuration conf, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      conf.writeXml(out);
    }
  }

  private static void logTo(Path file) throws IOException {
    java.util.logging.LogManager.getLogManager().reset();
    LogManager.resetConfiguration();
    LogManager.getRootLogger().setLevel(Level.INFO);
    LogManager.getRootLogger()
        .addAppender(new FileAppender(new PatternLayout("%d %p %c{1}: %m%n"), file.toString()));
  }

  /** Containers are sessions of their own, which Ctrl-C does not reach. */
  private static void stop(Path folder, boolean delete) {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    if (delete) {
      FileUtil.fullyDelete(folder.toFile());
    }
  }
}
