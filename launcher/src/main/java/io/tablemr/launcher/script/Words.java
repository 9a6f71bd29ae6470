package io.tablemr.launcher.script;

import java.util.ArrayList;
import java.util.List;

/**
 * A command's words, up to its semicolon. Quotes work as in a shell, but a backslash is an ordinary
 * character, so that {@code H:\data\in.txt} and {@code -fd \t} arrive as they were typed.
 *
 * @param end the index of the semicolon, or the text's length if there is none
 */
record Words(List<String> words, int end, boolean openQuote) {
  static Words scan(String text, int from) {
    List<String> words = new ArrayList<>();
    int at = skipGap(text, from);
    while (at < text.length() && text.charAt(at) != ';') {
      StringBuilder word = new StringBuilder();
      if (text.startsWith("\\;", at)) {
        word.append(';');
        at += 2;
      }
      while (at < text.length() && !endsWord(text, at)) {
        char next = text.charAt(at++);
        if (next == '"' || next == '\'') {
          int close = text.indexOf(next, at);
          if (close < 0) {
            return new Words(words, text.length(), true);
          }
          word.append(text, at, close);
          at = close + 1;
        } else {
          word.append(next);
        }
      }
      words.add(word.toString());
      at = skipGap(text, at);
    }
    return new Words(words, at, false);
  }

  /** Includes the no-break spaces and byte-order marks that come with pasted text. */
  static boolean isSpace(char character) {
    return Character.isWhitespace(character)
        || Character.isSpaceChar(character)
        || character == '\uFEFF';
  }

  static boolean isHashComment(String text, int at) {
    if (text.charAt(at) != '#') {
      return false;
    }
    int before = at - 1;
    while (before >= 0 && text.charAt(before) != '\n' && isSpace(text.charAt(before))) {
      before--;
    }
    return before < 0 || text.charAt(before) == '\n';
  }

  static int endOfLine(String text, int at) {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }

  private static boolean endsWord(String text, int at) {
    return text.charAt(at) == ';' || isSpace(text.charAt(at));
  }

  private static int skipGap(String text, int from) {
    int at = from;
    while (at < text.length()) {
      if (isSpace(text.charAt(at))) {
        at++;
      } else if (isHashComment(text, at) || isDashComment(text, at) || continuesLine(text, at)) {
        at = endOfLine(text, at);
      } else {
        break;
      }
    }
    return at;
  }

  /** {@code --input} is a job's option, and {@code -- input} a comment. */
  private static boolean isDashComment(String text, int at) {
    if (!text.startsWith("--", at)) {
      return false;
    }
    char next = at + 2 < text.length() ? text.charAt(at + 2) : ' ';
    return next >= 128 || !Character.isLetterOrDigit(next);
  }

  /** A command pasted from a shell script ends its lines with a backslash. */
  private static boolean continuesLine(String text, int at) {
    if (text.charAt(at) != '\\') {
      return false;
    }
    int next = at + 1;
    while (next < text.length() && text.charAt(next) != '\n' && isSpace(text.charAt(next))) {
      next++;
    }
    return next < text.length() && text.charAt(next) == '\n';
  }
}
