package io.tablemr.store.sql;

import io.tablemr.base.UserError;
import io.tablemr.store.Cells;
import java.util.ArrayList;
import java.util.List;

/** A cursor over a statement, or over a part of one. */
final class Tokens {
  private final String text;
  private final List<Token> tokens;
  private int at;

  Tokens(String text, List<Token> tokens) {
    this.text = text;
    this.tokens = tokens;
  }

  List<Token> all() {
    return tokens;
  }

  boolean atEnd() {
    return at == tokens.size();
  }

  void rewind() {
    at = 0;
  }

  boolean sees(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (at + i >= tokens.size() || !tokens.get(at + i).is(words[i])) {
        return false;
      }
    }
    return true;
  }

  boolean accept(String... words) {
    boolean seen = sees(words);
    at += seen ? words.length : 0;
    return seen;
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected(word);
    }
  }

  void expectEnd() {
    if (!atEnd()) {
      throw expected("the end of the statement");
    }
  }

  boolean seesName() {
    return !atEnd() && tokens.get(at).isName();
  }

  Token peek() {
    if (atEnd()) {
      throw expected("more");
    }
    return tokens.get(at);
  }

  Token next() {
    Token token = peek();
    at++;
    return token;
  }

  /** A name, perhaps dotted and quoted, as it was typed. */
  String name() {
    StringBuilder name = new StringBuilder();
    do {
      if (!seesName()) {
        throw expected("a name");
      }
      name.append(name.isEmpty() ? "" : ".").append(next().text());
    } while (accept("."));
    return name.toString();
  }

  /** The items, between commas, of the bracketed list that stands here. */
  List<Tokens> list() {
    expect("(");
    List<Tokens> items = new ArrayList<>();
    int start = at;
    for (int depth = 0, angles = 0; depth >= 0; ) {
      if (atEnd()) {
        throw expected(")");
      }
      boolean nested = sees("array", "<") || sees("map", "<") || sees("struct", "<");
      Token token = next();
      depth += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
      angles += nested && depth == 0 ? 1 : angles > 0 && token.is(">") ? -1 : 0;
      if (depth < 0 || (depth == 0 && angles == 0 && token.is(","))) {
        items.add(new Tokens(text, tokens.subList(start, at - 1)));
        start = at;
      }
    }
    return items;
  }

  /** Takes one token, with a space before it if it was typed apart from the one before. */
  String nextSpaced() {
    boolean apart = at > 0 && !atEnd() && tokens.get(at - 1).end() < tokens.get(at).start();
    return (apart ? " " : "") + next().text();
  }

  /** Takes all that is left, as it was typed. */
  String rest() {
    String rest =
        atEnd() ? "" : text.substring(peek().start(), tokens.get(tokens.size() - 1).end());
    at = tokens.size();
    return rest;
  }

  /** Takes all that is left, as a cursor of its own. */
  Tokens remainder() {
    Tokens remainder = new Tokens(text, tokens.subList(at, tokens.size()));
    at = tokens.size();
    return remainder;
  }

  /** Takes the rest of a name in square brackets, which is one of SQLite's ways to quote. */
  Token bracketedName() {
    int start = peek().start();
    while (!sees("]")) {
      next();
    }
    int end = next().start();
    return new Token(Token.Type.WORD, text.substring(start, end), start, end);
  }

  UserError expected(String what) {
    return new UserError(
        "Expected %s %s in: %s"
            .formatted(
                what,
                atEnd() ? "at the end" : "at '" + Cells.show(tokens.get(at).text()) + "'",
                Cells.show(text.strip())));
  }
}
