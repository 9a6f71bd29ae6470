package io.tablemr.tunnel.files;

import io.tablemr.base.UserError;
import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Words what a file system or a decompressor threw. */
public final class Failures {
  private Failures() {}

  public static UserError of(String action, Throwable cause) {
    return new UserError(action + ": " + reason(cause) + ".", cause);
  }

  public static UserError corrupt(String file, Throwable cause) {
    return corrupt(file, reason(cause));
  }

  public static UserError corrupt(String file, String why) {
    return new UserError(
        "%s is truncated, corrupt or unreadable (%s). Copy or write it again."
            .formatted(file, why));
  }

  private static String reason(Throwable cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    } else if (cause instanceof NoSuchFileException) {
      return cause.getMessage() + " does not exist";
    } else if (cause instanceof FileAlreadyExistsException) {
      return cause.getMessage() + " is a file, not a folder";
    } else if (cause.getMessage() == null) {
      return cause instanceof EOFException ? "it ends early" : cause.getClass().getSimpleName();
    }
    return cause.getMessage().lines().findFirst().orElse("").replaceFirst("\\.$", "");
  }
}
