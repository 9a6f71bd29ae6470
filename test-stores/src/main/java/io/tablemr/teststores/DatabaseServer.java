package io.tablemr.teststores;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A PostgreSQL or MariaDB server with its default settings, in a temporary folder, on loopback. Its
 * administrator needs no password; any other user does. It goes when this process ends.
 */
public final class DatabaseServer implements AutoCloseable {
  private static final Map<StoreKind, DatabaseServer> SHARED = new EnumMap<>(StoreKind.class);
  private static final String NOBODY = "65534";
  private static final long START_SECONDS = 120;
  private static final int PORT_TRIES = 100;

  private final StoreKind kind;
  private final Path folder;
  private final int port;
  private Process process;
  private int databases;

  private DatabaseServer(StoreKind kind) throws IOException {
    this.kind = kind;
    this.folder = Files.createTempDirectory("test-store-");
    this.port = freePort();
  }

  /** The one server of its kind that this process's tests share. Do not stop it. */
  public static DatabaseServer shared(StoreKind kind) {
    synchronized (SHARED) {
      return SHARED.computeIfAbsent(kind, DatabaseServer::start);
    }
  }

  public static DatabaseServer start(StoreKind kind) {
    try {
      DatabaseServer server = new DatabaseServer(kind);
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      server.install();
      server.resume();
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Starts a server, {@code postgresql} or {@code mariadb}, prints a URL, and runs until killed.
   */
  public static void main(String[] args) throws InterruptedException {
    DatabaseServer server = start(StoreKind.valueOf(args[0].toUpperCase(Locale.ROOT)));
    System.out.println(server.newDatabase().url());
    server.process.waitFor();
  }

  public synchronized TestStore newDatabase() {
    String name = "test" + ++databases;
    administration().execute("create database " + name);
    return database(name);
  }

  /** Stops the server as a power cut would, with no orderly shutdown. */
  public synchronized void crash() {
    if (process == null) {
      return;
    }
    if (kind == StoreKind.MARIADB) {
      process.destroyForcibly();
    } else if (process.isAlive()) {
      // PostgreSQL's "immediate" stop, which also ends its children.
      run(List.of("sh", "-c", "kill -QUIT " + process.pid()));
    }
    process.onExit().join();
    process = null;
  }

  /** Starts the server on its files, and returns once it answers. */
  public synchronized void resume() {
    process =
        launch(
            kind == StoreKind.POSTGRESQL
                ? postgres(
                    "postgres", "-D", data(), "-h", "127.0.0.1", "-p", "" + port, "-k", "" + folder)
                : mariadb(
                    "mariadbd",
                    "--bind-address=127.0.0.1",
                    "--port=" + port,
                    "--socket=" + folder.resolve("socket"),
                    "--skip-name-resolve"));
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
    while (true) {
      try {
        administration().connect().close();
        return;
      } catch (SQLException e) {
        if (endsSoon() || System.nanoTime() > deadline) {
          throw new IllegalStateException(kind + " did not start:\n" + log(), e);
        }
      }
    }
  }

  @Override
  public synchronized void close() {
    crash();
    if (Files.exists(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void install() throws IOException {
    if (kind == StoreKind.MARIADB) {
      run(
          mariadb(
              "mariadb-install-db", "--auth-root-authentication-method=normal", "--skip-test-db"));
      return;
    }
    if (isRoot()) {
      Files.setAttribute(folder, "unix:uid", Integer.valueOf(NOBODY));
    }
    run(postgres("initdb", "-D", data(), "-U", "root", "-E", "UTF8", "--locale=C", "--no-sync"));
    Files.writeString(
        Path.of(data(), "pg_hba.conf"),
        "host all root 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n");
  }

  /** Below the ports that the system hands out, so that it stays free while the server is down. */
  private static int freePort() throws IOException {
    for (int tried = 1; ; tried++) {
      int port = ThreadLocalRandom.current().nextInt(20_000, 32_768);
      try (ServerSocket free = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return free.getLocalPort();
      } catch (BindException taken) {
        if (tried == PORT_TRIES) {
          throw taken;
        }
      }
    }
  }

  /** PostgreSQL refuses to run as root. */
  private static List<String> postgres(String program, String... arguments) {
    List<String> command = new ArrayList<>();
    if (isRoot()) {
      command.addAll(List.of("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"));
    }
    command.add(ServerPrograms.require(program));
    command.addAll(List.of(arguments));
    return command;
  }

  private List<String> mariadb(String program, String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                ServerPrograms.require(program),
                "--no-defaults",
                "--datadir=" + data(),
                "--user=" + System.getProperty("user.name")));
    command.addAll(List.of(arguments));
    return command;
  }

  private TestStore administration() {
    return database(kind == StoreKind.POSTGRESQL ? "postgres" : "mysql");
  }

  private TestStore database(String name) {
    String scheme = kind.name().toLowerCase(Locale.ROOT);
    return new TestStore(kind, "jdbc:%s://127.0.0.1:%d/%s?user=root".formatted(scheme, port, name));
  }

  private void run(List<String> command) {
    if (launch(command).onExit().join().exitValue() != 0) {
      throw new IllegalStateException(command + " failed:\n" + log());
    }
  }

  private Process launch(List<String> command) {
    try {
      return new ProcessBuilder(command)
          .directory(folder.toFile())
          .redirectErrorStream(true)
          .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean endsSoon() {
    try {
      return process.waitFor(50, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }

  private String log() {
    try {
      return Files.readString(folder.resolve("log"));
    } catch (IOException e) {
      return e.toString();
    }
  }

  private String data() {
    return folder.resolve("data").toString();
  }

  private static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }
}
