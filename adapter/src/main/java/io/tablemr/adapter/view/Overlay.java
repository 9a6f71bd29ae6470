package io.tablemr.adapter.view;

import io.tablemr.adapter.mapping.Location;
import io.tablemr.base.Scratch;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;

/**
 * What a rehearsed driver has written and deleted, on all file systems, in place of the real thing.
 */
public final class Overlay implements AutoCloseable {
  private final java.nio.file.Path root = Scratch.newFolder("overlay");
  private final Set<String> deleted = ConcurrentHashMap.newKeySet();

  /** The local path that takes a qualified path's writes. */
  Path upper(Path path) {
    return new Path("file", null, root + "/" + key(path));
  }

  void hide(Path path) {
    deleted.add(key(path));
  }

  /** Whether the real file at a path, if there is one, has been deleted. */
  boolean hides(Path path) {
    String key = key(path);
    return deleted.stream().anyMatch(gone -> Location.contains(gone, key));
  }

  @Override
  public void close() {
    Scratch.delete(root);
  }

  private static String key(Path path) {
    URI uri = path.toUri();
    String host = uri.getHost() == null ? "" : uri.getHost();
    return uri.getScheme() + "-" + host + uri.getPath().replace("/../", "/__/");
  }
}
