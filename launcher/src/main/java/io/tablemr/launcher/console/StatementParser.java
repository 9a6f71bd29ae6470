package io.tablemr.launcher.console;

import io.tablemr.base.UserError;
import io.tablemr.launcher.script.Script;
import io.tablemr.launcher.script.Statement;
import io.tablemr.store.StoreAddress;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor when a statement needs another line, and which word to complete. */
final class StatementParser implements Parser {
  private static final String WORD_BREAKS = ",;()=<>'\"";

  private final StoreAddress store;

  StatementParser(StoreAddress store) {
    this.store = store;
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && !isComplete(line)) {
      throw new EOFError(-1, -1, "The statement has no semicolon yet");
    }
    int start = Math.min(cursor, line.length());
    int end = start;
    while (start > 0 && !breaksWord(line.charAt(start - 1))) {
      start--;
    }
    return new TypedWord(line, end, line.substring(start, end));
  }

  /** A backslash is an ordinary character, and must not be dropped from what was typed. */
  @Override
  public boolean isEscapeChar(char character) {
    return false;
  }

  private boolean isComplete(String text) {
    Script script = new Script("", text);
    Statement last = null;
    try {
      for (Statement next = script.next(store); next != null; next = script.next(store)) {
        last = next;
      }
    } catch (UserError reportedWhenItRuns) {
      return true;
    }
    return last == null
        || last.ended()
        || last.text().strip().matches("(?i)quit|exit|history|help( +\\w+)?");
  }

  private static boolean breaksWord(char character) {
    return Character.isWhitespace(character) || WORD_BREAKS.indexOf(character) >= 0;
  }

  /** The word that ends at the cursor. */
  private record TypedWord(String line, int cursor, String word) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
