package io.tablemr.adapter.mapping;

import io.tablemr.base.UserError;
import io.tablemr.resolvers.ResolverSpec;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import org.apache.hadoop.fs.Path;

/** Says which paths mean tables. */
public record Mapping(List<Entry> entries) {
  public static final Mapping EMPTY = new Mapping(List.of());
  public static final String TABLE_SCHEME = "table";

  private record Match(Entry entry, int depth, MatchResult groups) {}

  public static boolean isTableScheme(Path path) {
    return TABLE_SCHEME.equalsIgnoreCase(path.toUri().getScheme());
  }

  /**
   * Finds the deepest mount that holds a path.
   *
   * @param path qualified
   * @param home the first working directory of its file system, for keys that are relative
   */
  public Optional<Location> locate(Path path, URI home) {
    if (entries.isEmpty() && !isTableScheme(path)) {
      return Optional.empty();
    }
    List<String> segments = new ArrayList<>(List.of(path.toUri().getPath().split("/", -1)));
    segments.removeIf(String::isEmpty);
    List<Match> deepest = new ArrayList<>();
    for (Entry entry : entries) {
      boolean spokenFor = isTableScheme(path) && !entry.key().text().startsWith(TABLE_SCHEME + ":");
      Match match = spokenFor ? null : match(entry, segments, home);
      if (match != null && (deepest.isEmpty() || match.depth >= deepest.get(0).depth)) {
        deepest.removeIf(other -> other.depth < match.depth);
        deepest.add(match);
      }
    }
    if (deepest.isEmpty()) {
      return isTableScheme(path) ? named(path, segments) : Optional.empty();
    }
    Match match = only(deepest, path);
    List<TableInfo> tables =
        match.entry.tables().stream().map(table -> table.fill(match.groups)).toList();
    return Optional.of(at(path, segments, match.depth, match.entry, tables));
  }

  /**
   * A fuzzy key takes as much of the path as it can, short of the files that Hadoop itself puts in
   * a folder, so that {@code /logs/(.*)} does not take {@code /logs/x/part-r-00000} for a table.
   */
  private static Match match(Entry entry, List<String> segments, URI home) {
    Match found = null;
    StringBuilder prefix = new StringBuilder();
    for (int depth = 1; depth <= segments.size(); depth++) {
      String segment = segments.get(depth - 1);
      if (entry.key().isFuzzy() && FileNames.isBookkeeping(segment)) {
        break;
      }
      if (found != null
          && (FileNames.isHidden(segment) || FileNames.taskNumber(segment).isPresent())) {
        break;
      }
      Optional<MatchResult> groups =
          entry.key().match(home, prefix.append('/').append(segment).toString());
      if (groups.isPresent()) {
        found = new Match(entry, depth, groups.get());
      }
    }
    return found;
  }

  private static Match only(List<Match> matches, Path path) {
    List<Match> exact = matches.stream().filter(match -> !match.entry.key().isFuzzy()).toList();
    List<Match> best = exact.isEmpty() ? matches : exact;
    if (best.size() > 1) {
      throw UserError.usage(
          "%s matches two keys of the mapping file, \"%s\" and \"%s\". Narrow one of them."
              .formatted(path, best.get(0).entry.key().text(), best.get(1).entry.key().text()));
    }
    return best.get(0);
  }

  private static Optional<Location> named(Path path, List<String> segments) {
    if (segments.isEmpty()) {
      return Optional.empty();
    }
    List<TableInfo> tables = List.of(TableInfo.of(segments.get(0)));
    Entry entry =
        new Entry(
            PathKey.exact(TABLE_SCHEME + ":/" + segments.get(0)),
            new ResolverSpec("", Map.of()),
            tables,
            WriteMode.DEFAULT);
    return Optional.of(at(path, segments, 1, entry, tables));
  }

  private static Location at(
      Path path, List<String> segments, int depth, Entry entry, List<TableInfo> tables) {
    Path root = path;
    for (int extra = segments.size() - depth; extra > 0; extra--) {
      root = root.getParent();
    }
    return new Location(
        new Mount(root, entry, tables), String.join("/", segments.subList(depth, segments.size())));
  }
}
