package io.tablemr.teststores;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** A database, and a way into it that does not go through tablemr. */
public record TestStore(StoreKind kind, String url) {

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        kind == StoreKind.H2 ? url + ";NON_KEYWORDS=KEY,VALUE" : url);
  }

  public void execute(String... statements) {
    try (Connection connection = connect()) {
      for (String sql : statements) {
        try (Statement statement = connection.createStatement()) {
          statement.execute(sql);
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Each row as its values between bars, with NULL as {@code <null>}. */
  public List<String> query(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(Objects.toString(result.getString(i), "<null>"));
        }
        rows.add(row.toString());
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A server's URL with no user in it. */
  public String urlWithoutUser() {
    return url.substring(0, url.indexOf('?'));
  }

  /** Makes a user of a server, who may log in with the password and do nothing else. */
  public void createUser(String user, String password) {
    execute(
        "create user %s %s '%s'"
            .formatted(
                user, kind == StoreKind.POSTGRESQL ? "password" : "identified by", password));
  }
}
