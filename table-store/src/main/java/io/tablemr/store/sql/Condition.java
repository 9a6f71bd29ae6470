package io.tablemr.store.sql;

import io.tablemr.base.Suggestions;
import io.tablemr.base.UserError;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.database.Relation;
import java.util.List;

/** A user's own condition on the rows of a table. */
public final class Condition {
  private final Relation relation;
  private final String text;
  private final List<Token> tokens;

  public Condition(Relation relation, String text) {
    this.relation = relation;
    this.text = text;
    this.tokens = new SqlLexer(text, 0, relation.dialect().values().backslashEscapes()).rest();
  }

  /** The user's SQL, once it is sure to stay inside its brackets. */
  public String sql() {
    int depth = 0;
    boolean single = true;
    for (Token token : tokens) {
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      single &= depth >= 0 && !token.is(";") && token.type() != Token.Type.UNFINISHED;
    }
    if (!single || depth != 0) {
      throw UserError.usage(
          "The \"where\" for table %s must be one condition, with its quotes and brackets closed and no semicolon: %s"
              .formatted(relation.name(), Cells.show(text)));
    }
    return "(" + text + "\n)";
  }

  /** The store's complaint about it, with the column that was probably meant. */
  public UserError refused(String message) {
    List<String> known = relation.table().columns().stream().map(Column::name).toList();
    String hint =
        SqlHints.blamedName(tokens, message, known)
            .map(name -> Suggestions.didYouMean(name, known))
            .orElse("");
    return UserError.usage(
        "Cannot read table %s where %s: %s%s".formatted(relation.name(), text, message, hint));
  }
}
