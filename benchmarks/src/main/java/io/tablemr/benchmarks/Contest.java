package io.tablemr.benchmarks;

import io.tablemr.acceptance.Command;
import io.tablemr.acceptance.Folder;
import io.tablemr.acceptance.Tablemr;
import io.tablemr.teststores.StoreKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Times one kind of work on one store, beside its peers, and checks each contender's output. */
record Contest(
    String work,
    Database database,
    Stock stock,
    DataFiles data,
    Stopwatch stopwatch,
    boolean profiled) {
  private static final int SCALE = 10;

  List<Comparison> job(Job job, Peer... peers) {
    Digest expected = stock.tuned(job).digest();
    if (expected.lines() == 0) {
      throw new AssertionError("The job wrote nothing, so nothing can be compared. Use more rows.");
    }
    double seconds = timeTablemr(database.tablemr, job, expected);
    Optional<Profile> profile = profiled ? Optional.of(profile(job)) : Optional.empty();
    return Stream.of(peers)
        .filter(peer -> peer != Peer.DB_FORMATS || database.kind == StoreKind.POSTGRESQL)
        .map(
            peer ->
                new Comparison(
                    work,
                    job.rows(),
                    database.kind,
                    seconds,
                    peer,
                    timePeer(peer, job, expected),
                    profile))
        .toList();
  }

  List<Comparison> scale(
      LongFunction<Job> jobOf, long rows, Function<Stream<String>, Digest> answer) {
    Tablemr cramped = database.tablemr.withJavaOptions("-Xmx512m");
    double[] seconds =
        Stream.of(jobOf.apply(rows), jobOf.apply(SCALE * rows))
            .mapToDouble(
                job ->
                    timeTablemr(cramped, job, Digest.reading(data.of(job.inputs().get(0)), answer)))
            .toArray();
    return List.of(compare(SCALE * rows, seconds[1], Peer.LINEAR, SCALE * seconds[0]));
  }

  List<Comparison> upload(Data input) {
    Path file = data.of(input);
    String columns = input.shape().columns;
    double seconds =
        timeLoad("tunnel upload", columns, file, database.upload(file, Database.OUTPUT));
    return List.of(compare(input.rows(), seconds, Peer.OWN_LOADER, timeOwnLoad(columns, file)));
  }

  List<Comparison> download(Data input) {
    double seconds = timeExport("tunnel download", input, database::download);
    return List.of(compare(input.rows(), seconds, Peer.OWN_LOADER, timeOwnExport(input)));
  }

  List<Comparison> start() {
    Folder empty = database.tablemr.files().folder("start");

    Command shell = new OwnTools(StoreKind.H2.create(empty.path()), empty.path()).sql("select 1");
    double shellSeconds = stopwatch.median("H2's shell", () -> shell);
    // Always the default store: the peer is its shell.
    Tablemr tablemr = Tablemr.in(empty.path());
    Map<String, Command> commands =
        new TreeMap<>(
            Map.of(
                "select 1",
                tablemr.command("sql", "select 1"),
                "--help",
                tablemr.command("--help")));
    List<Comparison> comparisons = new ArrayList<>();
    commands.forEach(
        (name, command) ->
            comparisons.add(
                new Comparison(
                    name,
                    0,
                    StoreKind.H2,
                    stopwatch.median(name, () -> command),
                    Peer.H2_SHELL,
                    shellSeconds,
                    Optional.empty())));
    return comparisons;
  }

  private double timeTablemr(Tablemr tablemr, Job job, Digest expected) {
    double seconds = stopwatch.median("tablemr", () -> database.prepare(tablemr, job));
    database.outputDigest().mustEqual(expected, "tablemr");
    return seconds;
  }

  /** A run of its own, since sampling takes time. */
  private Profile profile(Job job) {
    Folder folder = database.tablemr.files();
    String agent = Profile.agent(folder.resolve("samples.txt"));
    Stopwatch.run(database.prepare(database.tablemr.withJavaOptions(agent), job));
    return Profile.of(folder.read("samples.txt").lines().toList());
  }

  private double timePeer(Peer peer, Job job, Digest expected) {
    Stock.Run tuned = stock.tuned(job);
    return switch (peer) {
      case TUNED -> tuned.seconds();
      case DEFAULTS -> {
        Stock.Run run = stock.withDefaults(job);
        run.digest().mustEqual(expected, peer.label);
        yield run.seconds();
      }
      case ROUND_TRIP ->
          job.inputs().stream().mapToDouble(this::timeOwnExport).sum()
              + tuned.seconds()
              + timeOwnLoad(job.outputColumns(), tuned.output());
      case DB_FORMATS -> timeDbFormats(job.inputs().get(0), expected);
      default -> throw new IllegalArgumentException(peer + " runs no job");
    };
  }

  private double timeDbFormats(Data words, Digest expected) {
    Job rewritten = Job.own("DbWordCount", Job.COUNTS, words);
    return stock.bestOf(
        Peer.DB_FORMATS.label,
        rewritten,
        List.of(rewritten.jar(), OwnTools.driverJar("postgresql")),
        List.of(database.ownTools.store().url(), database.table(words), Database.OUTPUT),
        () -> database.emptyOutput(Job.COUNTS),
        () -> database.outputDigest().mustEqual(expected, Peer.DB_FORMATS.label));
  }

  private double timeOwnExport(Data input) {
    return timeExport("own export", input, database::exportByOwnTool);
  }

  private double timeExport(String who, Data input, Function<String, Command> export) {
    String table = database.table(input);
    double seconds = stopwatch.median(who, () -> export.apply(table));
    database.exportDigest().mustEqual(Digest.of(data.of(input)), who);
    return seconds;
  }

  private double timeOwnLoad(String columns, Path file) {
    return timeLoad(
        "own load", columns, file, database.ownTools.load(Database.OUTPUT, columns, file));
  }

  private double timeLoad(String who, String columns, Path file, Command load) {
    double seconds =
        stopwatch.median(
            who,
            () -> {
              database.emptyOutput(columns);
              return load;
            });
    database.outputDigest().mustEqual(Digest.of(file), who);
    return seconds;
  }

  private Comparison compare(long rows, double seconds, Peer peer, double peerSeconds) {
    return new Comparison(work, rows, database.kind, seconds, peer, peerSeconds, Optional.empty());
  }
}
