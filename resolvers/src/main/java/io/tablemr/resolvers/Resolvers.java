package io.tablemr.resolvers;

import io.tablemr.base.UserError;
import io.tablemr.resolvers.avro.AvroDecoders;
import io.tablemr.resolvers.avro.AvroEncoder;
import io.tablemr.resolvers.custom.CustomDecoder;
import io.tablemr.resolvers.custom.CustomEncoder;
import io.tablemr.resolvers.orc.OrcRows;
import io.tablemr.resolvers.text.LineDecoder;
import io.tablemr.resolvers.text.TextEncoder;
import io.tablemr.resolvers.writable.WritableDecoders;
import io.tablemr.resolvers.writable.WritableEncoder;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import java.util.List;

/**
 * Binds a resolver to a job's records and a table's columns. A pair that cannot work is refused at
 * once. Only a job that uses Avro or ORC loads their classes.
 */
public final class Resolvers {
  private static final String LONGEST_LINE = "mapreduce.input.linerecordreader.line.maxlength";

  private Resolvers() {}

  /**
   * @param columns those that the mapper sees
   */
  public static RowDecoder decoder(
      ResolverSpec spec, JobShape shape, String table, List<Column> columns) {
    if (columns.isEmpty()) {
      throw new UserError(
          "Table %s has no column for the job to read, beside those of its partition."
              .formatted(table));
    }
    if (spec.isCustom()) {
      return new CustomDecoder(spec, shape.conf(), table, columns);
    }
    return switch (shape.framing()) {
      case LINES, KEY_VALUE_LINES -> new WritableDecoders(spec, shape, table, columns).forText();
      case SEQUENCE_FILE -> new WritableDecoders(spec, shape, table, columns).forSequenceFile();
      case SEQUENCE_FILE_AS_TEXT ->
          new WritableDecoders(spec, shape, table, columns).forSequenceFileAsText();
      case AVRO_KEY, AVRO_KEY_VALUE, AVRO_WRAPPER -> AvroDecoders.of(spec, shape, table, columns);
      case ORC -> OrcRows.decoder(spec, shape, table, columns);
    };
  }

  public static RowEncoder encoder(ResolverSpec spec, JobShape shape, Target target) {
    if (spec.isCustom()) {
      return new CustomEncoder(spec, shape, target);
    }
    return switch (shape.framing().format()) {
      case TEXT ->
          spec.isBinary()
              ? new WritableEncoder(spec, shape, target)
              : new TextEncoder(spec, shape, target);
      case SEQUENCE_FILE ->
          spec.isText() && target.existing().isPresent()
              ? new TextEncoder(spec, shape, target)
              : new WritableEncoder(spec, shape, target);
      case AVRO -> AvroEncoder.of(shape, target);
      case ORC -> OrcRows.encoder(shape, target);
    };
  }

  /**
   * Whether the job's text settings make other records than one for each row, so that its own
   * format must read the table as a file: it skips long lines, or cuts a file of lines elsewhere
   * than at line ends.
   */
  public static boolean needsFile(JobShape shape, List<Column> columns) {
    if (shape.framing().format() != FileFormat.TEXT) {
      return false;
    }
    String delimiter = shape.conf().get(LineDecoder.RECORD_DELIMITER, "\n");
    boolean fileOfLines = columns.size() == 1 && columns.get(0).kind() == Kind.TEXT;
    return shape.conf().getInt(LONGEST_LINE, Integer.MAX_VALUE) != Integer.MAX_VALUE
        || (shape.framing() == Framing.LINES
            && fileOfLines
            && !List.of("", "\n", "\r\n").contains(delimiter));
  }
}
