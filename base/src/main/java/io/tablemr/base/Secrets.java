package io.tablemr.base;

import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.regex.Pattern;

/** Keeps passwords out of text that is printed or stored. */
public final class Secrets {
  private static final String MASK = "***";
  private static final Set<String> KNOWN = new CopyOnWriteArraySet<>();
  private static final Pattern PROPERTY = Pattern.compile("(?i)((?:password|pwd)=)[^&;\\s]+");
  private static final Pattern USER_INFO = Pattern.compile("(://[^/:@\\s]*:)[^/\\s]*(?=@)");

  private Secrets() {}

  public static void register(String password) {
    if (!password.isEmpty()) {
      KNOWN.add(password);
    }
  }

  public static String redact(String text) {
    String result = text;
    for (String password : KNOWN) {
      result = result.replace(password, MASK);
    }
    result = PROPERTY.matcher(result).replaceAll("$1" + MASK);
    return USER_INFO.matcher(result).replaceAll("$1" + MASK);
  }
}
