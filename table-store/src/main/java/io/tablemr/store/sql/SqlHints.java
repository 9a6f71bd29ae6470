package io.tablemr.store.sql;

import io.tablemr.base.Suggestions;
import io.tablemr.store.database.Names;
import io.tablemr.store.database.Relation;
import io.tablemr.store.database.Tables;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the mistyped table or column behind a store's error, and the name that was meant. */
final class SqlHints {
  private static final List<String> BEFORE_TABLE =
      List.of("from", "join", "into", "update", "table");
  private static final int MOST_TOKENS = 2000;
  private static final Pattern UNKNOWN_NAME =
      Pattern.compile("(?i)not found|not exist|n't exist|no such|unknown column|no column");

  private static final Pattern OWN_HINT = Pattern.compile("Did you mean|Perhaps you meant");

  private SqlHints() {}

  /** Text to end the store's message with, or nothing. */
  static String of(Connection connection, Tables tables, List<Token> all, String message)
      throws SQLException {
    if (!UNKNOWN_NAME.matcher(message).find() || OWN_HINT.matcher(message).find()) {
      return "";
    }
    List<Token> statement = all.subList(0, Math.min(all.size(), MOST_TOKENS));
    List<String> columns = new ArrayList<>();
    List<String> known = new ArrayList<>();
    for (Tokens tokens = new Tokens("", statement); !tokens.atEnd(); ) {
      Token token = tokens.next();
      if (BEFORE_TABLE.stream().anyMatch(token::is) && tokens.seesName()) {
        String name = tokens.name();
        List<Names.Part> parts = Names.parse(name);
        Optional<Relation> table = tables.find(connection, name);
        if (table.isEmpty() && mentions(message, parts.get(parts.size() - 1).text())) {
          return tables.suggestion(connection, name);
        }
        known.add(name);
        table.ifPresent(found -> found.fields().forEach(f -> columns.add(f.column().name())));
      }
    }
    known.addAll(columns);
    return blamedName(statement, message, known)
        .map(name -> Suggestions.didYouMean(name, columns))
        .orElse("");
  }

  /** The name in the statement that the message singles out, if it is none of the known ones. */
  static Optional<String> blamedName(List<Token> statement, String message, List<String> known) {
    return statement.stream()
        .filter(Token::isName)
        .map(Token::value)
        .filter(name -> known.stream().noneMatch(name::equalsIgnoreCase))
        .filter(name -> mentions(message, name))
        .min(Comparator.comparingInt(name -> lower(message).indexOf(lower(name))));
  }

  /** Stores put the name that they blame in quotes, or last. */
  private static boolean mentions(String message, String name) {
    String line = lower(message.lines().findFirst().orElse("")) + "\n";
    String blamed = Pattern.quote(lower(name));
    return Pattern.compile("[\"'.]" + blamed + "[\"']|[ .]" + blamed + "(\\)?\n| does not)")
        .matcher(line)
        .find();
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
