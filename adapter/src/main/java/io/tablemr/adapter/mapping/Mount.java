package io.tablemr.adapter.mapping;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/**
 * A path that an entry matched.
 *
 * @param root the path, qualified as the job qualified it
 * @param tables the entry's tables, with the key's groups filled in
 */
public record Mount(Path root, Entry entry, List<TableInfo> tables) {
  private static final Pattern WITH_EXTENSION = Pattern.compile("[^=]+\\.\\p{Alpha}\\p{Alnum}*");

  /** Whether the path is itself the table's file, rather than a folder that holds it. */
  public boolean isFile() {
    return !Mapping.isTableScheme(root) && WITH_EXTENSION.matcher(root.getName()).matches();
  }

  /** The same for every spelling of the path. */
  public String identity() {
    return entry.key().text() + '\0' + root.toUri().getPath();
  }
}
