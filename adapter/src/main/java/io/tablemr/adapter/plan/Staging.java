package io.tablemr.adapter.plan;

import io.tablemr.base.Progress;
import io.tablemr.base.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** Temporary files that both the driver's process and a job's tasks can reach. */
public final class Staging {
  /** Set by a cluster's engine to a folder on the cluster's file system. */
  public static final String CLUSTER_FOLDER = "tablemr.cluster.staging";

  private Staging() {}

  public static boolean isCluster(Configuration conf) {
    return conf.get(CLUSTER_FOLDER) != null;
  }

  public static Path newFolder(Configuration conf, String purpose) throws IOException {
    if (!isCluster(conf)) {
      return newLocalFolder(purpose);
    }
    Path folder =
        new Path(conf.get(CLUSTER_FOLDER), ".tablemr-" + purpose + "-" + UUID.randomUUID());
    FileSystem.mkdirs(folder.getFileSystem(conf), folder, new FsPermission("700"));
    return folder;
  }

  public static Path newLocalFolder(String purpose) {
    return new Path("file", null, Scratch.newFolder(purpose).toString());
  }

  public static OutputStream create(Path file, Configuration conf) throws IOException {
    if (!isLocal(file)) {
      return file.getFileSystem(conf).create(file);
    }
    Files.createDirectories(local(file).getParent());
    return Files.newOutputStream(local(file));
  }

  public static InputStream open(Path file, long position, Configuration conf) throws IOException {
    if (isLocal(file)) {
      SeekableByteChannel channel = Files.newByteChannel(local(file));
      return Channels.newInputStream(channel.position(position));
    }
    FSDataInputStream in = file.getFileSystem(conf).open(file);
    in.seek(position);
    return in;
  }

  /** Copies a file or tree into a staging folder, where it keeps the whole of its path. */
  public static Path copyInto(Path folder, Path source, Configuration conf) throws IOException {
    Path copy = folder.suffix(source.toUri().getPath());
    FileSystem fs = folder.getFileSystem(conf);
    if (!fs.exists(copy)) {
      FileUtil.copy(source.getFileSystem(conf), source, fs, copy, false, conf);
    }
    return copy;
  }

  /** What to throw when a staged file cannot be written: a cluster's task may do better again. */
  public static IOException writeFailure(Path file, IOException cause) {
    if (isLocal(file)) {
      throw Scratch.failure(cause);
    }
    return cause;
  }

  /** Trouble here is only worth a warning: the job's outcome is settled. */
  public static void delete(Path folder, Configuration conf) {
    if (isLocal(folder)) {
      Scratch.delete(local(folder));
      return;
    }
    try {
      folder.getFileSystem(conf).delete(folder, true);
    } catch (IOException e) {
      Progress.say("Could not remove the temporary folder " + folder + ": " + e.getMessage());
    }
  }

  private static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  private static java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }
}
