package io.tablemr.store.dialect;

import io.tablemr.base.UserError;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** MySQL's catalogue, in which a database is a schema. */
final class MySqlCatalog extends Catalog {
  MySqlCatalog(Values values) {
    super(values, "`", Folding.NONE);
  }

  @Override
  public String currentSchema(Connection connection) throws SQLException {
    String database = connection.getCatalog();
    if (database == null || database.isEmpty()) {
      throw UserError.usage(
          "The store's URL names no database. End it with one, as in jdbc:mysql://localhost/mydb");
    }
    return database;
  }

  @Override
  public List<String> schemas(Connection connection) throws SQLException {
    return Sql.list(connection, "SHOW DATABASES", row -> row.getString(1));
  }

  @Override
  public List<CatalogEntry> tables(Connection connection, String schema) throws SQLException {
    return Sql.list(
        connection,
        "SHOW FULL TABLES FROM " + quote(schema),
        row ->
            new CatalogEntry(
                new TableId(schema, row.getString(1)), row.getString(2).contains("VIEW")));
  }

  @Override
  public List<Field> fields(Connection connection, TableId table) throws SQLException {
    return Sql.list(
        connection,
        """
        SELECT column_name, column_type, is_nullable = 'YES',
          UPPER(extra) REGEXP '(VIRTUAL|STORED|PERSISTENT) GENERATED',
          LOWER(extra) LIKE '%auto_increment%' OR COALESCE(column_default, 'NULL') <> 'NULL',
          column_comment
        FROM information_schema.columns
        WHERE table_schema = ? AND table_name = ? AND UPPER(extra) NOT LIKE '%INVISIBLE%'
        ORDER BY ordinal_position
        """,
        row ->
            field(
                row.getString(1),
                SqlType.parse(row.getString(2).replaceFirst(" /\\*.*\\*/$", "")),
                row.getBoolean(3),
                Field.Filling.of(row.getBoolean(4), row.getBoolean(5)),
                Field.marksPartition(row.getString(6))),
        table.schema(),
        table.name());
  }

  @Override
  public List<TableId> cascades(Connection connection, TableId table) throws SQLException {
    return Sql.list(
        connection,
        "SELECT constraint_schema, table_name FROM information_schema.referential_constraints"
            + " WHERE unique_constraint_schema = ? AND referenced_table_name = ?"
            + " AND delete_rule NOT IN ('RESTRICT', 'NO ACTION')",
        row -> new TableId(row.getString(1), row.getString(2)),
        table.schema(),
        table.name());
  }

  @Override
  public boolean hasCreateLike() {
    return true;
  }

  @Override
  public List<String> create(NewTable table) {
    List<String> constraints = new ArrayList<>(table.constraints());
    if (!table.partitionColumns().isEmpty()) {
      constraints.add(
          table.partitionColumns().stream()
              .map(column -> quote(column.name()) + (isLong(column) ? "(64)" : ""))
              .collect(Collectors.joining(", ", "INDEX (", ")")));
    }
    return super.create(
        new NewTable(table.id(), table.columns(), constraints, table.options(), table.comment()));
  }

  @Override
  String define(NewColumn column) {
    String comment = column.storedComment();
    return super.define(column) + (comment.isEmpty() ? "" : " COMMENT " + values.literal(comment));
  }

  @Override
  String options(NewTable table) {
    return (table.options().toLowerCase(Locale.ROOT).contains("engine") ? "" : "ENGINE=InnoDB ")
        + (table.comment().isEmpty() ? "" : "COMMENT=" + values.literal(table.comment()) + " ")
        + table.options();
  }

  @Override
  List<String> comment(String subject, String comment) {
    return List.of();
  }

  /** Such a column can be indexed only by its start. */
  private static boolean isLong(NewColumn column) {
    return column.definition().matches("(?is)\\w*(text|blob)\\b.*");
  }
}
