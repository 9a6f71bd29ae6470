package io.tablemr.adapter.folder;

import io.tablemr.adapter.mapping.FileNames;
import io.tablemr.adapter.mapping.Location;
import io.tablemr.adapter.mapping.Mount;
import io.tablemr.adapter.mapping.Routing;
import io.tablemr.adapter.mapping.TableInfo;
import io.tablemr.base.UserError;
import io.tablemr.store.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * One mount as one driver sees it: the store's tables, under what the driver has since deleted,
 * made or written. Nothing here changes a table. All paths in its state are relative to the mount.
 */
public final class Folder {
  private final Mount mount;
  private final Catalog catalog;
  private final Set<String> deleted = new LinkedHashSet<>();
  private final Set<String> deletedParts = new LinkedHashSet<>();
  private final Set<String> made = new HashSet<>();
  private final Set<String> unmarked = new HashSet<>();
  private final Set<String> writtenFolders = new HashSet<>();
  private final NavigableMap<String, TableFile> writtenFiles = new TreeMap<>();
  private final Map<String, Map<String, TableFile>> storedFiles = new HashMap<>();
  private final Set<String> knownToExist = new HashSet<>();

  Folder(Mount mount, Catalog catalog) {
    this.mount = mount;
    this.catalog = catalog;
  }

  public Mount mount() {
    return mount;
  }

  /** Whether a path would mean the table, or its marker, if it were there. */
  public static boolean meansTable(Location at) {
    if (Routing.of(at).isPresent()) {
      return true;
    }
    String name = at.name();
    return Routing.of(at.parent())
        .filter(
            routing ->
                name.equals(FileNames.SUCCESS)
                    || routing.tables().stream().anyMatch(table -> table.fileName().equals(name))
                    || (FileNames.taskNumber(name).isPresent()
                        && !FileNames.isHidden(name)
                        && routing.route(FileNames.base(name)).isPresent()))
        .isPresent();
  }

  public synchronized Optional<Node> find(Location at) {
    String path = at.below();
    TableFile written = writtenFiles.get(path);
    if (written != null) {
      return Optional.of(new Node.File(written));
    }
    if (writtenFolders.contains(path) || !writtenBelow(path).isEmpty()) {
      return Optional.of(new Node.Directory());
    }
    if (path.isEmpty() && mount.isFile()) {
      return exists(at) ? soleFile(at).map(Node.File::new) : Optional.empty();
    }
    if (Routing.of(at).isPresent() && exists(at)) {
      return Optional.of(new Node.Directory());
    }
    if (path.isEmpty() || FileNames.isHidden(at.name())) {
      boolean marked =
          at.name().equals(FileNames.SUCCESS) && !path.isEmpty() && !unmarked.contains(path);
      return marked && isComplete(at.parent()) ? Optional.of(new Node.Marker()) : Optional.empty();
    }
    Map<String, TableFile> siblings =
        meansTable(at) || isWritten(at.parent()) ? files(at.parent()) : Map.of();
    TableFile named = siblings.get(at.name());
    return Optional.ofNullable(named).or(() -> alias(siblings, at.name())).map(Node.File::new);
  }

  /** What a folder lists: just-written parts, or else the files of its tables. */
  public synchronized Map<String, Node> list(Location folder) {
    Map<String, Node> children = new TreeMap<>();
    int prefix = folder.below().isEmpty() ? 0 : folder.below().length() + 1;
    if (isWritten(folder)) {
      for (String path : writtenBelow(folder.below()).keySet()) {
        int slash = path.indexOf('/', prefix);
        if (slash >= 0) {
          children.put(path.substring(prefix, slash), new Node.Directory());
        }
      }
    }
    Location marker = folder.child(FileNames.SUCCESS);
    if (writtenFolders.contains(folder.below()) && !unmarked.contains(marker.below())) {
      children.put(FileNames.SUCCESS, new Node.Marker());
    }
    files(folder).forEach((name, file) -> children.put(name, new Node.File(file)));
    return children;
  }

  /**
   * The {@code column=value} folders that a glob may see in a folder.
   *
   * @param column the column that the glob names, or empty for the next declared one
   */
  public synchronized List<String> partitionFolders(Location folder, String column) {
    Set<String> names = new LinkedHashSet<>();
    if (writtenBelow(folder.below()).keySet().stream().anyMatch(path -> path.contains("="))
        && isWritten(folder)) {
      return List.of();
    }
    for (TableInfo info : Routing.of(folder).map(Routing::tables).orElse(List.of())) {
      Optional<Table> table = catalog.store().find(info.table());
      List<String> open =
          table.map(found -> Catalog.openPartitionColumns(found, info)).orElse(List.of());
      if (table.isPresent() && !(column.isEmpty() && open.isEmpty())) {
        String name = column.isEmpty() ? open.get(0) : column;
        for (Map<String, String> values : catalog.values(table.get(), info, List.of(name))) {
          names.add(FileNames.partitionFolder(name, values.values().iterator().next()));
        }
      }
    }
    names.removeIf(name -> isHidden(folder.child(name).below()));
    return List.copyOf(names);
  }

  /** The one file in a folder, so that a mapped path can be opened as a file too. */
  public synchronized Optional<TableFile> soleFile(Location folder) {
    Map<String, TableFile> files = files(folder);
    if (files.size() > 1) {
      throw UserError.usage(
          "%s is opened as one file, but it holds %s. Open those, or map it to one table."
              .formatted(folder, String.join(", ", files.keySet())));
    }
    return files.values().stream().findFirst();
  }

  /** Makes an input's folder be there, though its table be empty; the table itself must exist. */
  public synchronized void requireInput(Location at) {
    Location folder = Routing.of(at).isPresent() ? at : at.parent();
    if (!meansTable(at) || isWritten(folder) || writtenFiles.containsKey(at.below())) {
      return;
    }
    for (String path : deleted) {
      if (Location.contains(path, folder.below()) || Location.contains(folder.below(), path)) {
        throw new UserError(
            "The driver deleted %s and then gave %s to a job to read. Check the order of the job's arguments."
                .formatted(at.root().child(path), at));
      }
    }
    stored(folder);
    knownToExist.add(folder.below());
  }

  public synchronized void makeFolder(Location at) {
    made.add(at.below());
  }

  /** Hides a path at once. Its rows go with the next publish there, or when the driver ends. */
  public synchronized boolean delete(Location at) {
    Optional<Node> node = find(at);
    String path = at.below();
    if (node.isPresent() && node.get() instanceof Node.Marker) {
      return unmarked.add(path);
    }
    if (Routing.of(at).isPresent()) {
      deleted.removeIf(other -> Location.contains(path, other));
      deleted.add(path);
      made.removeIf(other -> Location.contains(path, other));
      forgetWritten(path);
      return node.isPresent();
    }
    if (node.isEmpty()) {
      return false;
    }
    Location folder = at.parent();
    if (node.get() instanceof Node.File file && Routing.of(folder).isPresent()) {
      if (list(folder).values().stream()
          .noneMatch(other -> !other.equals(file) && !(other instanceof Node.Marker))) {
        delete(folder);
        made.add(folder.below());
        return true;
      }
      if (file.content() instanceof TableFile.Written part) {
        // The folder's other parts may yet follow, as when a driver moves them away in a loop.
        if (!PartFiles.isEmpty(part.source())) {
          deletedParts.add(path);
        }
        return writtenFiles.values().remove(part);
      }
    }
    throw onlySomeRows(at);
  }

  private static UserError onlySomeRows(Location file) {
    return new UserError(
        "The job deletes %s, which is only some of the rows of %s. They stay: only a whole table or partition can be deleted."
            .formatted(file, file.parent()));
  }

  /** Gives a file another name within its mount, for this driver. The rows stay where they are. */
  public synchronized void renameFile(Location from, Location to, TableFile content) {
    if (!isWritten(from.parent())) {
      written(from.parent(), files(from.parent()));
    }
    writtenFiles.values().remove(content);
    writtenFiles.put(to.below(), content);
  }

  /** The deleted paths that no publish has reached yet. */
  public synchronized List<Location> deletions() {
    if (!deletedParts.isEmpty()) {
      throw onlySomeRows(new Location(mount, deletedParts.iterator().next()));
    }
    return deleted.stream().map(path -> new Location(mount, path)).toList();
  }

  /** Notes that the table now shows what was published at a path, and these deletes. */
  public synchronized void published(Location at, List<Location> deletions) {
    deletions.forEach(deletion -> deleted.remove(deletion.below()));
    writtenFolders.removeIf(path -> Location.contains(path, at.below()));
    forgetWritten(at.below());
    if (writtenFolders.isEmpty()) {
      writtenFiles.clear();
    }
    unmarked.remove(at.child(FileNames.SUCCESS).below());
  }

  /** Lists a folder as the parts that were just published there. */
  public synchronized void written(Location at, Map<String, ? extends TableFile> parts) {
    if (!parts.containsKey("")) {
      writtenFolders.add(at.below());
    }
    parts.forEach((name, part) -> writtenFiles.put(at.child(name).below(), part));
  }

  /** Called after any publish, since two mounts may share a table. */
  synchronized void forgetStored() {
    storedFiles.clear();
    knownToExist.clear();
  }

  private void forgetWritten(String path) {
    deletedParts.removeIf(other -> Location.contains(path, other));
    writtenFolders.removeIf(other -> Location.contains(path, other));
    writtenFiles.keySet().removeIf(other -> Location.contains(path, other));
  }

  private Map<String, TableFile> files(Location folder) {
    if (!isWritten(folder)) {
      return isComplete(folder) ? stored(folder) : Map.of();
    }
    Map<String, TableFile> files = new LinkedHashMap<>();
    writtenBelow(folder.below())
        .forEach(
            (path, file) -> {
              Location at = new Location(mount, path);
              if (at.parent().below().equals(folder.below())) {
                files.put(at.name(), file);
              }
            });
    return files;
  }

  private Map<String, TableFile> stored(Location folder) {
    return storedFiles.computeIfAbsent(
        folder.below(),
        path ->
            StoredFiles.of(Routing.of(folder).orElseThrow(), mount.entry().resolver(), catalog));
  }

  private static Optional<TableFile> alias(Map<String, TableFile> files, String name) {
    return files.entrySet().stream()
        .filter(file -> FileNames.sameTaskFile(file.getKey(), name))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private boolean exists(Location folder) {
    return made.stream().anyMatch(path -> Location.contains(folder.below(), path))
        || isComplete(folder);
  }

  /** Whether a folder is there with its files, rather than merely made. */
  private boolean isComplete(Location folder) {
    String path = folder.below();
    if (isWritten(folder) || (knownToExist.contains(path) && !isHidden(path))) {
      return true;
    }
    // Absence is not remembered: a driver may be waiting for its input to arrive.
    boolean there =
        !isHidden(path)
            && Routing.of(folder).stream()
                .flatMap(routing -> routing.tables().stream())
                .anyMatch(catalog::exists);
    return there && knownToExist.add(path);
  }

  private boolean isHidden(String path) {
    return deleted.stream().anyMatch(gone -> Location.contains(gone, path));
  }

  /** Whether a folder lists the parts that this driver published there. */
  public synchronized boolean isWritten(Location folder) {
    String path = folder.below();
    return writtenFolders.contains(path)
        || (!writtenBelow(path).isEmpty()
            && writtenFolders.stream().anyMatch(outer -> Location.contains(outer, path)));
  }

  private Map<String, TableFile> writtenBelow(String path) {
    return path.isEmpty()
        ? writtenFiles.tailMap("", false)
        : writtenFiles.subMap(path + "/", path + (char) ('/' + 1));
  }
}
