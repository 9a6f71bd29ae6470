package io.tablemr.resolvers.typed;

import io.tablemr.resolvers.Layout;
import io.tablemr.resolvers.RowEncoder;
import io.tablemr.resolvers.Target;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import java.util.List;

/** Leaves the choice of encoder to the first record, which knows more than the job declares. */
public abstract class LazyEncoder implements RowEncoder {
  private final Target target;
  private RowEncoder chosen;

  protected LazyEncoder(Target target) {
    this.target = target;
  }

  /** Returns the encoder for records like this one, or null if it makes no row. */
  protected abstract RowEncoder choose(Object key, Object value);

  /**
   * Returns the encoder for what the job declares.
   *
   * @throws Binding.Mismatch if that does not fit the table
   */
  protected abstract RowEncoder guess();

  /** The layout of no records, where there is no guess. */
  protected abstract Layout bareLayout();

  @Override
  public final Row encode(Object key, Object value) {
    if (chosen == null) {
      chosen = choose(key, value);
    }
    return chosen == null ? null : chosen.encode(key, value);
  }

  @Override
  public final List<Column> columns() {
    try {
      return (chosen == null ? guess() : chosen).columns();
    } catch (Binding.Mismatch noGuess) {
      return target.existing().isPresent()
          ? target.writableColumns()
          : List.of(Column.of("line", Kind.TEXT));
    }
  }

  @Override
  public final String layout() {
    if (chosen != null) {
      return chosen.layout();
    }
    Layout guessed;
    try {
      guessed = Layout.parse(guess().layout());
    } catch (Binding.Mismatch noGuess) {
      guessed = bareLayout();
    }
    return guessed.with(Layout.NO_RECORDS, true).toString();
  }
}
