package io.tablemr.store.spool;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The layout of a spool, which lives no longer than a run.
 *
 * <pre>
 * spool  = magic note columns (varint(1 + size of row) row)* 0
 * row    = cell*
 * cell   = 0                              NULL
 *        | 1 varint(zigzag)               BOOLEAN, INTEGER
 *        | 1 eight bytes                  FLOAT, DOUBLE
 *        | varint(1 + length) bytes       the rest
 * </pre>
 */
public final class SpoolFormat {
  static final byte[] MAGIC = {(byte) 0x89, 'T', 'M', 'R', 'S', 'P', 0, 1};
  static final int BUFFER_BYTES = 1 << 16;
  static final int MAX_VARINT_BYTES = 10;

  private SpoolFormat() {}

  static Kind[] kinds(List<Column> columns) {
    return columns.stream().map(Column::kind).toArray(Kind[]::new);
  }

  public static void writeColumns(DataOutputStream out, List<Column> columns) throws IOException {
    out.writeInt(columns.size());
    for (Column column : columns) {
      writeString(out, column.name());
      writeString(out, column.kind().name());
      out.writeInt(column.size());
      out.writeInt(column.scale());
      out.writeBoolean(column.nullable());
      writeString(out, column.typeName());
    }
  }

  public static List<Column> readColumns(DataInputStream in) throws IOException {
    List<Column> columns = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      columns.add(
          new Column(
              readString(in),
              Kind.valueOf(readString(in)),
              in.readInt(),
              in.readInt(),
              in.readBoolean(),
              readString(in)));
    }
    return List.copyOf(columns);
  }

  public static void writeString(DataOutputStream out, String text) throws IOException {
    byte[] utf8 = text.getBytes(UTF_8);
    out.writeInt(utf8.length);
    out.write(utf8);
  }

  public static String readString(DataInputStream in) throws IOException {
    byte[] utf8 = new byte[in.readInt()];
    in.readFully(utf8);
    return new String(utf8, UTF_8);
  }
}
