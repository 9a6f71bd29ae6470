package io.tablemr.hooks;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** Stands between a job and every file system that it asks for, whatever its configuration says. */
public interface FileView {
  /**
   * Returns an initialised file system for the URI; for {@code file:} a {@code LocalFileSystem},
   * because Hadoop casts it.
   */
  FileSystem open(URI uri, Configuration conf, Opener real) throws IOException;

  /** Makes the file system that Hadoop itself would have made. */
  interface Opener {
    FileSystem open(URI uri, Configuration conf) throws IOException;
  }
}
