package io.tablemr.resolvers.avro;

import io.tablemr.base.UserError;
import io.tablemr.resolvers.typed.Decimals;
import io.tablemr.store.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.hadoop.io.AvroKeyValue;
import org.apache.avro.mapred.Pair;
import org.apache.hadoop.conf.Configuration;

/** Avro schemas: the job's, and those that a table's columns give. */
final class Schemas {
  private static final int MICROS_DIGITS = 6;

  private Schemas() {}

  static Schema parse(String json) {
    try {
      // Old generated classes carry defaults that Avro has since come to refuse.
      return new Schema.Parser().setValidateDefaults(false).parse(json);
    } catch (AvroRuntimeException e) {
      throw new UserError("An Avro schema of the job cannot be parsed: " + e.getMessage(), e);
    }
  }

  /** The schema under the first of these settings that the job has. */
  static Optional<Schema> in(Configuration conf, String... settings) {
    for (String setting : settings) {
      if (conf.get(setting) != null) {
        return Optional.of(parse(conf.get(setting)));
      }
    }
    return Optional.empty();
  }

  /** Whether it is the record in which one of Avro's MapReduce APIs joins a key and a value. */
  static boolean isPair(Schema schema) {
    return schema.getType() == Schema.Type.RECORD
        && schema.getFields().size() == 2
        && (schema.getFullName().equals(Pair.class.getName())
            || schema.getFullName().equals("org.apache.avro.mapreduce.KeyValuePair"));
  }

  static Schema pair(Schema key, Schema value) {
    return AvroKeyValue.getSchema(key, value);
  }

  static Schema side(Schema pair, int position) {
    return pair.getFields().get(position).schema();
  }

  /** A record with a field for each column. Its namespace keeps it apart from the job's classes. */
  static Schema record(String table, List<Column> columns) {
    Set<String> taken = new HashSet<>(columns.stream().map(Column::name).toList());
    List<Schema.Field> fields = new ArrayList<>();
    for (Column column : columns) {
      String name = identifier(column.name());
      while (!name.equals(column.name()) && !taken.add(name)) {
        name += "_";
      }
      fields.add(
          new Schema.Field(
              name, of(column), null, column.nullable() ? JsonProperties.NULL_VALUE : null));
    }
    return Schema.createRecord(identifier(table), null, "table", false, fields);
  }

  static Schema of(Column column) {
    Schema type = notNull(column);
    return column.nullable() ? Schema.createUnion(Schema.create(Schema.Type.NULL), type) : type;
  }

  private static Schema notNull(Column column) {
    String unit = column.scale() > MICROS_DIGITS ? "nanos" : "micros";
    return switch (column.kind()) {
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case INTEGER ->
          Schema.create(
              column.size() > 0 && column.size() <= Integer.SIZE
                  ? Schema.Type.INT
                  : Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case BINARY -> Schema.create(Schema.Type.BYTES);
      case DECIMAL ->
          Decimals.fits(column, Integer.MAX_VALUE)
              ? LogicalTypes.decimal(column.size(), column.scale())
                  .addToSchema(Schema.create(Schema.Type.BYTES))
              : Schema.create(Schema.Type.STRING);
      case DATE -> logical("int", "date");
      case TIME ->
          column.scale() > MICROS_DIGITS
              ? Schema.create(Schema.Type.STRING)
              : logical("long", "time-micros");
      case TIMESTAMP -> logical("long", "local-timestamp-" + unit);
      case INSTANT -> logical("long", "timestamp-" + unit);
      case TEXT, JSON, OTHER -> Schema.create(Schema.Type.STRING);
    };
  }

  private static Schema logical(String type, String logicalType) {
    return parse("{\"type\":\"" + type + "\",\"logicalType\":\"" + logicalType + "\"}");
  }

  private static String identifier(String name) {
    StringBuilder valid = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      valid.append(Character.isLetterOrDigit(name.charAt(i)) ? name.charAt(i) : '_');
    }
    return valid.isEmpty() || Character.isDigit(valid.charAt(0)) ? "_" + valid : valid.toString();
  }
}
