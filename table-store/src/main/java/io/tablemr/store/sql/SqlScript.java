package io.tablemr.store.sql;

import io.tablemr.store.StoreAddress;

/** Finds where statements end, minding quotes, comments and the bodies of triggers. */
public final class SqlScript {
  private static final int WORDS_OF_HEADING = 4;

  private SqlScript() {}

  /**
   * The index of the semicolon that ends the statement starting at {@code from}, or -1 if the text
   * ends first. Only on MySQL does a backslash escape a quote.
   */
  public static int end(String text, int from, StoreAddress store) {
    boolean backslashEscapes = store.scheme().equals("mysql") || store.scheme().equals("mariadb");
    SqlLexer lexer = new SqlLexer(text, from, backslashEscapes);
    boolean creates = false;
    boolean hasBody = false;
    int openBlocks = 0;
    int count = 0;
    Token previous = null;
    for (Token token = lexer.next(); token != null; previous = token, token = lexer.next()) {
      creates |= count == 0 && token.is("create");
      hasBody |=
          creates && count < WORDS_OF_HEADING && isAny(token, "trigger", "procedure", "function");
      count++;
      boolean afterEnd = previous != null && previous.is("end");
      if (token.is(";") && openBlocks <= 0) {
        return token.start();
      } else if (hasBody && token.is("end")) {
        openBlocks--;
      } else if (hasBody
          && (afterEnd
              ? isAny(token, "if", "loop", "while", "repeat")
              : isAny(token, "begin", "case"))) {
        // END IF and its like close something that was never counted.
        openBlocks++;
      }
    }
    return -1;
  }

  private static boolean isAny(Token token, String... words) {
    for (String word : words) {
      if (token.is(word)) {
        return true;
      }
    }
    return false;
  }
}
