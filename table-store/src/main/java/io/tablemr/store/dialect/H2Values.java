package io.tablemr.store.dialect;

import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;

/** H2's types. */
final class H2Values extends Values {
  @Override
  public String declare(Column column) {
    return switch (column.kind()) {
      // H2 counts UTF-16 units, so a limit in characters would refuse some values that meet it.
      case TEXT -> "VARCHAR";
      case BINARY -> "VARBINARY";
      case TIME -> "TIME(" + digitsUpTo(9, column) + ")";
      case TIMESTAMP -> "TIMESTAMP(" + digitsUpTo(9, column) + ")";
      case INSTANT -> "TIMESTAMP(" + digitsUpTo(9, column) + ") WITH TIME ZONE";
      default -> super.declare(column);
    };
  }

  @Override
  public String declareMaxCompute(String name, Column widest) {
    return name.equals("datetime") ? "TIMESTAMP(6)" : super.declareMaxCompute(name, widest);
  }

  /** In a result, an array comes in H2's own spelling. */
  @Override
  public Column resultColumn(String name, ResultSetMetaData about, int index) throws SQLException {
    return about.getColumnType(index) == Types.ARRAY
        ? Column.of(name, Kind.OTHER)
        : super.resultColumn(name, about, index);
  }

  @Override
  public String select(Field field, String quotedName) {
    return isArray(field.type()) ? "CAST(" + quotedName + " AS JSON)" : quotedName;
  }

  @Override
  Kind kind(SqlType type) {
    return isArray(type) ? Kind.JSON : super.kind(type);
  }

  @Override
  CellBinder binder(Field field) {
    return isArray(field.type())
        ? (row, cell) -> JsonArrays.parse(field.column(), row, cell)
        : super.binder(field);
  }

  @Override
  String placeholder(Field field) {
    return field.type().name().equals("json") ? "? FORMAT JSON" : "?";
  }

  private static boolean isArray(SqlType type) {
    return type.jdbcCode() == Types.ARRAY;
  }
}
