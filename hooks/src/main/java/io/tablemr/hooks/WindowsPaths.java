package io.tablemr.hooks;

import java.io.File;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets jars with Windows paths in their code run elsewhere: {@code H:\data\in.txt} becomes {@code
 * /h/data/in.txt}. No colon or backslash is left, since Hadoop's globs, checksum names and lists of
 * inputs each give those a meaning.
 */
public final class WindowsPaths {
  private static final Pattern ON_A_DRIVE =
      Pattern.compile("(?:(file:)[/\\\\]*|/)?([A-Za-z]):([/\\\\].*)?", Pattern.DOTALL);
  private static final int FARTHEST_COLON = "file:////H:".length();

  private WindowsPaths() {}

  /** Returns any other path as it is. */
  public static String translate(String path) {
    if (path == null || File.separatorChar == '\\' || !hasDriveColon(path)) {
      return path;
    }
    Matcher drive = ON_A_DRIVE.matcher(path);
    if (!drive.matches()) {
      return path;
    }
    return (drive.group(1) == null ? "/" : "file:/")
        + drive.group(2).toLowerCase(Locale.ROOT)
        + (drive.group(3) == null ? "" : drive.group(3).replace('\\', '/'));
  }

  private static boolean hasDriveColon(String path) {
    int colon = path.lastIndexOf(':', FARTHEST_COLON);
    return path.startsWith("file:") ? colon > 4 : colon > 0 && path.indexOf(':') <= 2;
  }
}
