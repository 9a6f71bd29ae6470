package io.tablemr.adapter.folder;

import io.tablemr.adapter.mapping.FileNames;
import io.tablemr.base.UserError;
import io.tablemr.store.RowReader;
import io.tablemr.store.RowSource;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Helpers for the real files that hold a job's parts. */
public final class PartFiles {
  private PartFiles() {}

  /** Every file in a tree, by its path from the top; a lone file has the empty path. */
  public static Map<String, Path> under(FileSystem fs, Path top) throws IOException {
    Map<String, Path> files = new TreeMap<>();
    collect(fs, fs.getFileStatus(top), "", files);
    return files;
  }

  public static boolean isHidden(String relativePath) {
    return Arrays.stream(relativePath.split("/", -1)).anyMatch(FileNames::isHidden);
  }

  public static boolean isEmpty(RowSource part) {
    try (RowReader rows = part.open()) {
      return rows.next() == null;
    } catch (IOException e) {
      throw new UserError("Cannot read what the job wrote: " + e.getMessage(), e);
    }
  }

  private static void collect(
      FileSystem fs, FileStatus status, String path, Map<String, Path> files) throws IOException {
    if (!status.isDirectory()) {
      files.put(path, status.getPath());
      return;
    }
    for (FileStatus child : fs.listStatus(status.getPath())) {
      collect(fs, child, (path.isEmpty() ? "" : path + "/") + child.getPath().getName(), files);
    }
  }
}
