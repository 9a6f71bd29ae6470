package io.tablemr.adapter.view;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;

/** The file system for unmapped paths. A cluster's opens only when such a path needs it. */
final class RealFiles {
  private final Opener opener;
  private final boolean remote;
  private volatile FileSystem opened;

  interface Opener {
    FileSystem open() throws IOException;
  }

  RealFiles(boolean remote, Opener opener) {
    this.remote = remote;
    this.opener = opener;
  }

  FileSystem get() throws IOException {
    if (opened == null) {
      synchronized (this) {
        if (opened == null) {
          opened = opener.open();
        }
      }
    }
    return opened;
  }

  /** Whether asking would contact a cluster that nothing has needed so far. */
  boolean isUntouchedCluster() {
    return remote && opened == null;
  }

  boolean isCluster() {
    return remote;
  }

  synchronized void close() throws IOException {
    if (opened != null && remote) {
      opened.close();
      opened = null;
    }
  }
}
