package io.tablemr.adapter.input;

import io.tablemr.adapter.folder.Exports;
import io.tablemr.adapter.folder.Folders;
import io.tablemr.adapter.folder.LazySnapshot;
import io.tablemr.adapter.folder.TableFile;
import io.tablemr.adapter.folder.TableFileStatus;
import io.tablemr.adapter.mapping.Location;
import io.tablemr.adapter.plan.Staging;
import io.tablemr.adapter.plan.TaskPlans;
import io.tablemr.resolvers.FileFormat;
import io.tablemr.resolvers.Framing;
import io.tablemr.resolvers.JobShape;
import io.tablemr.resolvers.ResolverSpec;
import io.tablemr.resolvers.Resolvers;
import io.tablemr.resolvers.RowDecoder;
import io.tablemr.resolvers.TableFiles;
import io.tablemr.store.Query;
import io.tablemr.store.RowSource;
import io.tablemr.store.Scan;
import io.tablemr.store.StoreAddress;
import java.io.IOException;
import java.net.URI;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** The tables among one job's inputs: planned at submission, in one snapshot, and then let go. */
public final class JobInput {
  private static final String CONNECTIONS = "tablemr.cluster.connections";
  private static final String DRIVER_CLASS = "tablemr.cluster.driver.class";
  private static final int DEFAULT_CONNECTIONS = 8;
  private static final long FEWEST_ROWS_TO_ESTIMATE = 10_000;
  private static final double SPLIT_SLOP = 1.1;
  private static final double SURELY_ONE_SPLIT = 0.75;

  private final JobConf conf;
  private final Folders folders;
  private final Exports exports;
  private final int threads;
  private final LazySnapshot snapshot;
  private final InputPlan plan = new InputPlan(new LinkedHashMap<>(), new HashMap<>());
  private final Map<Input, InputFiles> inputs = new LinkedHashMap<>();
  private Path staging;
  private Runnable withdrawPlan = () -> {};

  public JobInput(JobConf conf, Folders folders, Exports exports, int threads) {
    this.conf = conf;
    this.folders = folders;
    this.exports = exports;
    this.threads = threads;
    this.snapshot = new LazySnapshot(folders.catalog());
  }

  /** Finds what the input paths are, reading no rows. Fails if one is nothing. */
  public void find() throws IOException {
    for (Input input : Input.of(conf)) {
      inputs.put(input, InputFiles.of(input, folders, conf));
    }
  }

  /** Plans the tables that stock formats read. Unless {@code swap}, those too read real files. */
  public void prepare(boolean swap) throws IOException {
    for (Input input : inputs.keySet()) {
      InputFiles found = inputs.get(input);
      if (found.tables().isEmpty()) {
        continue;
      }
      // Avro's old format passes over files that are not called .avro, and a table is not.
      conf.setBoolean("avro.mapred.ignore.inputs.without.extension", false);
      if (swap && input.isStockFormat() && !needsFiles(input, found)) {
        swap(input, found);
      } else {
        settleFormat(input, found);
        if (Staging.isCluster(conf)) {
          stageFiles(input, found);
        }
      }
    }
    if (Staging.isCluster(conf)) {
      stageCacheFiles();
    }
    if (plan.files().values().stream().noneMatch(file -> file.rows() instanceof ScannedRows)) {
      snapshot.close();
    }
    if (!plan.formats().isEmpty()) {
      // Planned lengths are known only to the thread that computes the splits.
      conf.setInt(FileInputFormat.LIST_STATUS_NUM_THREADS, 1);
      withdrawPlan = TaskPlans.attach(conf, plan, Staging.isCluster(conf));
    }
  }

  /** How many rows the job read from each table, where this process knows. */
  public Map<String, Long> rowsRead() {
    Map<String, Long> rows = new TreeMap<>();
    for (PlannedFile file : plan.files().values()) {
      if (file.rows() instanceof CopiedRows copy) {
        rows.merge(file.table(), copy.rows(), Long::sum);
      } else {
        file.rowsBySplit().values().forEach(count -> rows.merge(file.table(), count, Long::sum));
      }
    }
    return rows;
  }

  public void close() {
    withdrawPlan.run();
    snapshot.close();
    if (staging != null) {
      Staging.delete(staging, conf);
    }
  }

  /** Whether records would differ from rows, or two inputs want one table in two shapes. */
  private boolean needsFiles(Input input, InputFiles found) {
    JobShape shape =
        Reading.of(StockInput.named(input.format()).orElseThrow(), input, conf).shape(conf);
    return found.tables().keySet().stream().anyMatch(path -> plan.file(path) != null)
        || found.tables().values().stream()
            .anyMatch(file -> Resolvers.needsFile(shape, file.columns()));
  }

  /** A cluster's tasks have no file view, so they get real copies, under the same names. */
  private void stageFiles(Input input, InputFiles found) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (Path path : found.matched()) {
      boolean hasTables =
          found.tables().keySet().stream()
              .anyMatch(file -> Location.contains(path.toString(), file.toString()));
      paths.add(hasTables ? Staging.copyInto(staging(), path, conf) : path);
    }
    input.redirect(paths, conf);
  }

  /** Likewise for tables in the distributed cache, which keep the names of their links. */
  private void stageCacheFiles() throws IOException {
    List<String> files = new ArrayList<>(conf.getStringCollection(MRJobConfig.CACHE_FILES));
    for (int i = 0; i < files.size(); i++) {
      URI uri = URI.create(files.get(i));
      Path path = new Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
      Path qualified = path.getFileSystem(conf).makeQualified(path);
      if (folders.locate(qualified).isPresent()) {
        String link = uri.getRawFragment() == null ? "" : "#" + uri.getRawFragment();
        files.set(i, Staging.copyInto(staging(), qualified, conf).toUri() + link);
        conf.set(MRJobConfig.CACHE_FILES, String.join(",", files));
      }
    }
  }

  private Path staging() throws IOException {
    if (staging == null) {
      staging = Staging.newFolder(conf, "input");
    }
    return staging;
  }

  private void swap(Input input, InputFiles found) throws IOException {
    StockInput stock = StockInput.named(input.format()).orElseThrow();
    Reading reading = Reading.of(stock, input, conf);
    for (Map.Entry<Path, TableFile> table : found.tables().entrySet()) {
      // A real file that this driver published is read as it is, where tasks can reach it.
      boolean real =
          table.getValue() instanceof TableFile.Written written && written.original() != null;
      if (!real || Staging.isCluster(conf)) {
        plan.files().put(table.getKey().toString(), plan(table.getValue(), reading, input));
      }
    }
    input.paths().forEach(path -> plan.formats().put(path.toString(), stock));
    found.matched().forEach(path -> plan.formats().put(path.toString(), stock));
    if (input.format().equals(StockInput.TEXT.oldApi)) {
      // Streaming drops the offset only when it sees TextInputFormat by name.
      conf.setBooleanIfUnset("stream.map.input.ignoreKey", true);
    }
    input.swap(conf);
  }

  /** Has the files that a custom format will open be of the kind that its superclass reads. */
  private void settleFormat(Input input, InputFiles found) {
    Optional<StockInput> stock = StockInput.behind(conf.getClassByNameOrNull(input.format()));
    if (stock.isEmpty()) {
      return;
    }
    FileFormat format = stock.get().framing.format();
    for (TableFile file : found.tables().values()) {
      String layout = file.layout();
      if (input.isStockFormat()) {
        JobShape shape = Reading.of(stock.get(), input, conf).shape(conf);
        layout = TableFiles.layoutFor(file.reader(), shape, file.table(), file.columns());
      }
      exports.settle(file, new Exports.Look(format, layout));
    }
  }

  private PlannedFile plan(TableFile file, Reading reading, Input input) throws IOException {
    ResolverSpec resolver = file.reader();
    RowSource source = file.rows(snapshot);
    Supplier<RowDecoder> decoders =
        () -> Resolvers.decoder(resolver, reading.shape(conf), file.table(), source.columns());
    RowDecoder decoder = decoders.get();
    long header = decoder.header(decoder.createKey(), decoder.createValue());
    SplitRows rows = null;
    if (source instanceof Scan scan && scan.sliceable() && reading.stock() != StockInput.N_LINE) {
      Query query = ((TableFile.Stored) file).queries().get(0);
      boolean mayScan =
          Staging.isCluster(conf)
              ? scan.share().isPresent()
              : isLargeAndPlain(scan, query, reading);
      if (mayScan
          && MapperCode.ignoresSplits(
              input.mapper(), reading.stock().framing == Framing.LINES, conf)) {
        rows = scanned(scan, ScannedRows.estimateLength(scan, decoder), header);
      }
    }
    if (rows == null) {
      Path stem = new Path(staging(), "table-" + plan.files().size());
      rows = new RowCopier(source, decoders, stem, conf).copy(file.table(), threads, header);
    }
    return new PlannedFile(
        file.table(), resolver, reading, source.columns(), rows, new ConcurrentHashMap<>());
  }

  /**
   * Whether an estimate is worth having, can be trusted, and overrides nothing the job asked for.
   */
  private boolean isLargeAndPlain(Scan scan, Query query, Reading reading) {
    return query.partition().isEmpty()
        && query.where().isEmpty()
        && reading.stock().perFile() == reading.stock()
        && conf.get(FileInputFormat.SPLIT_MAXSIZE) == null
        && conf.getLong(FileInputFormat.SPLIT_MINSIZE, 0) <= 1
        && (conf.getUseNewMapper() || conf.getNumMapTasks() <= 2)
        && scan.estimatedRows() >= FEWEST_ROWS_TO_ESTIMATE;
  }

  /** Rows straight from the store, or null if only a copy can tell how many splits they are. */
  private SplitRows scanned(Scan scan, long estimate, long header) {
    long splitSize = TableFileStatus.blockSizeBytes(conf);
    if (!Staging.isCluster(conf)) {
      if (estimate < SURELY_ONE_SPLIT * splitSize) {
        // Samples that all fell between rows say nothing of the size.
        return estimate == 0 ? null : new ScannedRows(scan, estimate, header);
      }
      // Splits of one size run in the table's order, so that their parts come in that order too.
      // An odd one would run alone at the end.
      long pairs = (long) Math.ceil(((double) estimate / splitSize - (SPLIT_SLOP - 1)) / 2);
      return estimate < 2 * splitSize ? null : new ScannedRows(scan, 2 * pairs * splitSize, header);
    }
    ScannedRows rows = new ScannedRows(scan, Math.max(1, estimate), header);
    StoreAddress address = folders.catalog().store().address();
    rows.share(scan.share().orElseThrow(), address, conf.getCredentials());
    try {
      conf.set(DRIVER_CLASS, DriverManager.getDriver(address.url()).getClass().getName());
    } catch (SQLException e) {
      throw new IllegalStateException("The store is open, so it has a driver", e);
    }
    int connections = conf.getInt(CONNECTIONS, DEFAULT_CONNECTIONS);
    int running = conf.getInt(MRJobConfig.JOB_RUNNING_MAP_LIMIT, 0);
    conf.setInt(
        MRJobConfig.JOB_RUNNING_MAP_LIMIT,
        running > 0 ? Math.min(running, connections) : connections);
    return rows;
  }
}
