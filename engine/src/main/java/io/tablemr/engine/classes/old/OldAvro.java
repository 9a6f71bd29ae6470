package io.tablemr.engine.classes.old;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.util.internal.Accessor;
import org.codehaus.jackson.JsonNode;
import org.codehaus.jackson.map.ObjectMapper;
import org.codehaus.jackson.node.ObjectNode;

/** Until 1.8, Avro gave and took a field's default as a node of Jackson 1, and did not check it. */
public final class OldAvro {
  private static final String DEFAULT = "default";

  private OldAvro() {}

  /** Parses a generated class's schema, less any default that does not suit its field's type. */
  public static Schema parse(Schema.Parser parser, String json) throws IOException {
    if (isValid(json)) {
      return parser.parse(json);
    }
    JsonNode schema = new ObjectMapper().readTree(json);
    List<ObjectNode> fields = new ArrayList<>();
    List<JsonNode> defaults = new ArrayList<>();
    takeDefaults(schema, fields, defaults);
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).put(DEFAULT, defaults.get(i));
      if (!isValid(schema.toString())) {
        fields.get(i).remove(DEFAULT);
      }
    }
    return parser.parse(schema.toString());
  }

  public static JsonNode defaultValue(Schema.Field field) throws IOException {
    return field.hasDefaultValue()
        ? new ObjectMapper().readTree(String.valueOf(Accessor.defaultValue(field)))
        : null;
  }

  public static Object toDefault(JsonNode node) {
    if (node == null) {
      return null;
    }
    if (node.isArray()) {
      List<Object> items = new ArrayList<>();
      node.forEach(item -> items.add(toDefault(item)));
      return items;
    }
    if (node.isObject()) {
      Map<String, Object> fields = new LinkedHashMap<>();
      node.getFields().forEachRemaining(f -> fields.put(f.getKey(), toDefault(f.getValue())));
      return fields;
    }
    if (node.isNull()) {
      return JsonProperties.NULL_VALUE;
    }
    if (node.isBoolean()) {
      return node.getBooleanValue();
    }
    return node.isNumber() ? node.getNumberValue() : node.asText();
  }

  private static boolean isValid(String json) {
    try {
      new Schema.Parser().parse(json);
      return true;
    } catch (AvroRuntimeException invalid) {
      return false;
    }
  }

  private static void takeDefaults(JsonNode node, List<ObjectNode> fields, List<JsonNode> values) {
    if (node instanceof ObjectNode field && field.has(DEFAULT)) {
      fields.add(field);
      values.add(field.remove(DEFAULT));
    }
    for (JsonNode child : node) {
      takeDefaults(child, fields, values);
    }
  }
}
