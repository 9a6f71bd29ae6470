package io.tablemr.store.sql;

import java.util.ArrayList;
import java.util.List;

/** Cuts SQL into tokens, well enough to tell what is quoted, on any store. Comments are skipped. */
final class SqlLexer {
  private final String text;
  private final boolean backslashEscapes;
  private int at;

  SqlLexer(String text, int from, boolean backslashEscapes) {
    this.text = text;
    this.at = from;
    this.backslashEscapes = backslashEscapes;
  }

  List<Token> rest() {
    List<Token> tokens = new ArrayList<>();
    for (Token token = next(); token != null; token = next()) {
      tokens.add(token);
    }
    return tokens;
  }

  /** Returns null at the end. */
  Token next() {
    while (at < text.length()) {
      char first = text.charAt(at);
      if (Character.isWhitespace(first)) {
        at++;
      } else if (text.startsWith("--", at) || isHashComment(text, at)) {
        int end = text.indexOf('\n', at);
        at = end < 0 ? text.length() : end;
      } else if (text.startsWith("/*", at)) {
        int end = text.indexOf("*/", at + 2);
        if (end < 0) {
          return take(Token.Type.UNFINISHED, text.length());
        }
        at = end + 2;
      } else {
        return token(first);
      }
    }
    return null;
  }

  /** Whether a {@code #} stands here with only spaces before it on its line. */
  static boolean isHashComment(String text, int at) {
    if (text.charAt(at) != '#') {
      return false;
    }
    int before = at - 1;
    while (before >= 0 && (text.charAt(before) == ' ' || text.charAt(before) == '\t')) {
      before--;
    }
    // PostgreSQL's operators #> and #>> may start a line too.
    return (before < 0 || text.charAt(before) == '\n') && !text.startsWith("#>", at);
  }

  private Token token(char first) {
    if (first == '\'') {
      return quoted(Token.Type.STRING, at, backslashEscapes);
    } else if (first == '"' || first == '`') {
      return quoted(Token.Type.QUOTED_NAME, at, backslashEscapes && first == '"');
    } else if ((first == 'E' || first == 'e') && text.startsWith("'", at + 1)) {
      return quoted(Token.Type.STRING, at + 1, true);
    } else if (first == '$') {
      return dollarQuoted();
    } else if (isWordPart(first)) {
      int end = at;
      while (end < text.length() && (isWordPart(text.charAt(end)) || text.charAt(end) == '$')) {
        end++;
      }
      return take(Token.Type.WORD, end);
    }
    return take(Token.Type.SYMBOL, at + 1);
  }

  private Token quoted(Token.Type type, int opening, boolean escapes) {
    char quote = text.charAt(opening);
    for (int i = opening + 1; i < text.length(); i++) {
      char unit = text.charAt(i);
      boolean doubled = unit == quote && i + 1 < text.length() && text.charAt(i + 1) == quote;
      if (doubled || (escapes && unit == '\\')) {
        i++;
      } else if (unit == quote) {
        return take(type, i + 1);
      }
    }
    return take(Token.Type.UNFINISHED, text.length());
  }

  private Token dollarQuoted() {
    int end = at + 1;
    while (end < text.length() && isWordPart(text.charAt(end))) {
      end++;
    }
    if (!text.startsWith("$", end) || Character.isDigit(text.charAt(at + 1))) {
      return take(Token.Type.SYMBOL, at + 1);
    }
    String tag = text.substring(at, end + 1);
    int closing = text.indexOf(tag, end + 1);
    return closing < 0
        ? take(Token.Type.UNFINISHED, text.length())
        : take(Token.Type.STRING, closing + tag.length());
  }

  private Token take(Token.Type type, int end) {
    Token token = new Token(type, text.substring(at, end), at, end);
    at = end;
    return token;
  }

  private static boolean isWordPart(char unit) {
    return unit == '_' || unit > 127 || Character.isLetterOrDigit(unit);
  }
}
