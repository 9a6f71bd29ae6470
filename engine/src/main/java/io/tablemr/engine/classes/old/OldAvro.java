package io.tablemr.engine.classes.old;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.util.internal.Accessor;
import org.codehaus.jackson.JsonNode;
import org.codehaus.jackson.map.ObjectMapper;

/** Until 1.8, Avro gave and took a field's default as a node of Jackson 1. */
public final class OldAvro {
  private OldAvro() {}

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
}
