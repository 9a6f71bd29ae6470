package io.tablemr.adapter.output;

import io.tablemr.adapter.folder.Exports;
import io.tablemr.adapter.folder.Folder;
import io.tablemr.adapter.folder.Folders;
import io.tablemr.adapter.folder.SideFiles;
import io.tablemr.adapter.mapping.FileNames;
import io.tablemr.adapter.mapping.Location;
import io.tablemr.adapter.mapping.Routing;
import io.tablemr.adapter.mapping.TableInfo;
import io.tablemr.adapter.mapping.WriteMode;
import io.tablemr.adapter.plan.Staging;
import io.tablemr.base.UserError;
import io.tablemr.store.Publish;
import io.tablemr.store.TableWrite;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** The one way by which a driver changes tables: each call is one transaction. */
public final class Publisher {
  private final Folders folders;
  private final SideFiles sideFiles;
  private final Exports exports;
  private final Destination destination;
  private final WriteRules rules;

  /** The staged files that folders now list as their parts. */
  private final Map<String, Delivery> kept = new HashMap<>();

  private Location lastOutput;

  public Publisher(Folders folders, SideFiles sideFiles, Exports exports, Destination destination) {
    this.folders = folders;
    this.sideFiles = sideFiles;
    this.exports = exports;
    this.destination = destination;
    this.rules = new WriteRules(folders.catalog());
  }

  /** Refuses, before a job starts, an output that its publish would refuse. */
  synchronized List<TableWrite> check(Location at, OutputPlan plan, Configuration conf) {
    WriteMode writeMode = WriteRules.writeMode(at, conf);
    List<TableInfo> deleted = WriteRules.tablesOf(Publication.deletionsAround(at, folders.at(at)));
    List<TableWrite> writes = new ArrayList<>();
    for (TableInfo table : plan.routing().tables()) {
      TableWrite.Mode mode =
          plan.isComplete(table)
              ? rules.mode(table, writeMode, deleted, false)
              : TableWrite.Mode.APPEND;
      writes.add(rules.write(table, mode, List.of(), ""));
    }
    writes.forEach(destination::check);
    return writes;
  }

  /** Publishes a real or mapped file or folder at a mapped path. The source stays as it is. */
  public void publishCopy(FileSystem fs, Path source, Location at, Configuration conf)
      throws IOException {
    Delivery delivery = newDelivery(at, Delivery.Source.RENAME, conf);
    Path staged = delivery.files();
    // A file keeps its name, since its extension may name its codec.
    boolean intoFolder = fs.getFileStatus(source).isFile() && !at.mount().isFile();
    Path copy = intoFolder ? new Path(staged, source.getName().replaceFirst("^[._]+", "")) : staged;
    FileUtil.copy(fs, source, staged.getFileSystem(conf), copy, false, conf);
    publish(List.of(delivery), none -> false, conf);
  }

  /** The mapped path that was last published to. */
  public synchronized Optional<Location> lastOutput() {
    return Optional.ofNullable(lastOutput);
  }

  /** Publishes the files that wait under mapped paths. */
  public void publishWaiting(Configuration conf) throws IOException {
    publish(List.of(), any -> true, conf);
  }

  /** Publishes deliveries, together with the waiting files that pass a test. */
  synchronized void publish(List<Delivery> given, Predicate<Location> waiting, Configuration conf)
      throws IOException {
    List<Delivery> deliveries = new ArrayList<>(given);
    List<Location> taken = sideFiles.take(waiting);
    List<Delivery> unneeded = new ArrayList<>();
    try {
      stageWaiting(taken, deliveries, conf);
      List<Publication> publications = new ArrayList<>();
      for (Delivery delivery : deliveries) {
        delivery.sort();
        publications.add(new Publication(delivery, folders.at(delivery.at), rules));
      }
      for (Delivery delivery : deliveries) {
        for (Map.Entry<String, Path> side : delivery.sideFiles.entrySet()) {
          copy(side.getValue(), sideFiles.pathOf(delivery.at.child(side.getKey())), delivery.conf);
        }
      }
      apply(publications.stream().flatMap(publication -> publication.writes.stream()).toList());
      taken.forEach(file -> Staging.delete(sideFiles.pathOf(file), conf));
      for (Publication publication : publications) {
        Delivery delivery = publication.delivery;
        lastOutput = delivery.at;
        if (publication.done()) {
          deliveries.remove(delivery);
          Delivery superseded =
              kept.put(delivery.at.mount().identity() + '\0' + delivery.at.below(), delivery);
          if (superseded != null) {
            unneeded.add(superseded);
          }
        }
      }
    } catch (UserError e) {
      String message = e.getMessage();
      for (Delivery delivery : deliveries) {
        message = delivery.inJobsTerms(message);
      }
      throw message.equals(e.getMessage()) ? e : e.reworded(message);
    } finally {
      unneeded.addAll(deliveries);
      unneeded.forEach(delivery -> Staging.delete(delivery.staging, delivery.conf));
    }
  }

  /** Carries out the deletes that no publish followed. */
  public synchronized void publishDeletions(Configuration conf) throws IOException {
    List<TableWrite> writes = new ArrayList<>();
    for (Folder folder : folders.all()) {
      for (Location deletion : folder.deletions()) {
        for (TableInfo table : WriteRules.tablesOf(List.of(deletion))) {
          writes.addAll(
              rules.deletion(table, deletion.mount(), WriteRules.writeMode(deletion, conf)));
        }
      }
    }
    apply(writes);
  }

  public synchronized void close() {
    kept.values().forEach(delivery -> Staging.delete(delivery.staging, delivery.conf));
    kept.clear();
  }

  private void apply(List<TableWrite> writes) throws IOException {
    if (!writes.isEmpty()) {
      List<String> changed = destination.publish(writes).stream().map(Publish::table).toList();
      folders.forgetStored();
      exports.forget(table -> changed.stream().anyMatch(table::equalsIgnoreCase));
    }
  }

  /** Adds each waiting file to the delivery for its folder, making one if there is none. */
  private void stageWaiting(List<Location> files, List<Delivery> deliveries, Configuration conf)
      throws IOException {
    Map<Location, Delivery> owners = new LinkedHashMap<>();
    for (Location file : files) {
      Delivery owner =
          deliveries.stream()
              .filter(delivery -> SideFiles.isBelow(file, delivery.at))
              .findFirst()
              .orElse(null);
      if (owner == null) {
        owner =
            newDelivery(
                Routing.of(file).isPresent() ? file : file.parent(), Delivery.Source.FILES, conf);
        deliveries.add(owner);
      }
      owners.put(file, owner);
    }
    for (Map.Entry<Location, Delivery> owned : owners.entrySet()) {
      Delivery owner = owned.getValue();
      String name = owned.getKey().below().substring(owner.at.below().length());
      Path staged = owner.files().suffix(name.isEmpty() ? "" : "/" + name);
      copy(sideFiles.pathOf(owned.getKey()), staged, owner.conf);
    }
  }

  private Delivery newDelivery(Location at, Delivery.Source source, Configuration conf) {
    OutputPlan plan = OutputPlan.of(at, folders.catalog(), FileNames.PART);
    return new Delivery(at, plan, source, Staging.newLocalFolder("output"), conf);
  }

  private static void copy(Path from, Path to, Configuration conf) throws IOException {
    try (InputStream in = Staging.open(from, 0, conf);
        OutputStream out = Staging.create(to, conf)) {
      in.transferTo(out);
    }
  }
}
