package io.tablemr.store;

/** Why a value does not fit. {@link Cells} adds the column and the value. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Misfit(String why) {
    super(why, null, false, false);
  }
}
