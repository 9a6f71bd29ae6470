package io.tablemr.tunnel.files;

import io.tablemr.base.UserError;
import io.tablemr.resolvers.Messages;
import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Words what a file system or a decompressor threw, unless it wraps a {@link UserError}. */
public final class Failures {
  private Failures() {}

  public static UserError of(String action, Throwable cause) {
    return UserError.within(cause)
        .orElseGet(() -> new UserError(action + ": " + reason(cause) + ".", cause));
  }

  public static UserError corrupt(String file, Throwable cause) {
    return UserError.within(cause).orElseGet(() -> Messages.corrupt(file, reason(cause), cause));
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
