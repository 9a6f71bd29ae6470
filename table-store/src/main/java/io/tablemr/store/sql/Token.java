package io.tablemr.store.sql;

/** A piece of SQL, and where it lies in its text. */
record Token(Type type, String text, int start, int end) {
  enum Type {
    /** A keyword, a number or a name with no quotes. */
    WORD,
    QUOTED_NAME,
    STRING,
    SYMBOL,
    /** A quote or comment that the text ends inside. */
    UNFINISHED
  }

  boolean is(String wordOrSymbol) {
    return (type == Type.WORD || type == Type.SYMBOL) && text.equalsIgnoreCase(wordOrSymbol);
  }

  boolean isName() {
    return type == Type.WORD || type == Type.QUOTED_NAME;
  }

  /** The text with no quotes. */
  String value() {
    if (type != Type.QUOTED_NAME && type != Type.STRING) {
      return text;
    }
    String quote = text.substring(text.length() - 1);
    return text.substring(text.indexOf(quote) + 1, text.length() - 1).replace(quote + quote, quote);
  }
}
