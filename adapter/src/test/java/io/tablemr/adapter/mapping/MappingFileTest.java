package io.tablemr.adapter.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablemr.base.UserError;
import io.tablemr.resolvers.ResolverSpec;
import io.tablemr.resolvers.text.TextOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MappingFileTest {
  private static final Path CONF = Path.of("..", "conf");
  private static final String TYPED =
      """
      // The nightly job.
      {
        "/in": { "matchMode": " Exact ", "resolver": null,
          "tableInfos": [{ "tblName": "données ", "partSpec": { "dt": 20240101, }, "orderBy": "a, b desc", },], },
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAFileAsPeopleSaveIt(String charset) throws IOException {
    Mapping mapping = read("\uFEFF" + TYPED.replace("\n", "\r\n"), Charset.forName(charset));

    assertThat(mapping.entries().get(0).tables())
        .containsExactly(
            new TableInfo(
                "données",
                Map.of("dt", "20240101"),
                "__default__",
                List.of(),
                "",
                List.of("a", "b desc"),
                ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'/a': {'tableInfo': []}}                                     | Did you mean tableInfos?
          {'/a': {'tableInfos': [{'tblname': 't'}]}}                    | Did you mean tblName?
          {'/a': {'tableInfos': []}}                                    | names no table
          {'/a': {'tableInfos': {'tblName': 't'}}}                      | must be a list
          {'/a': {'matchMode': 'fuzy'}}                                 | Did you mean fuzzy?
          {'/a(': {'matchMode': 'fuzzy'}}                               | not a regular expression
          {'/a': {'tableInfos': [{'tblName': 't_$1'}]}}                 | refers to a group
          {'/a': {'resolver': {'properties': {'text.resolver.nul': 1}}}} | Did you mean text.resolver.null?
          {'H:\\data': {}}                                              | Write each \\ in a path
          {'/a': {'tableInfos': [{'tblName': 't'}]}, '/a': {}}          | Duplicate field
          {'/a': {'tableInfos': [{'tblName': 't'}]}                     | not valid JSON
          []                                                            | must be a JSON object
          """)
  void namesTheCauseAndTheLine(String json, String message) {
    assertThatThrownBy(() -> read("\n" + json, StandardCharsets.UTF_8))
        .isInstanceOfSatisfying(
            UserError.class, error -> assertThat(error.exitStatus()).isEqualTo(2))
        .hasMessageContaining("line 2")
        .hasMessageContaining(message);
  }

  @Test
  void anyDamageIsReadOrRefusedButNeverCrashes() throws IOException {
    byte[] clean = Files.readAllBytes(CONF.resolve("daily-partitions.json"));
    Random random = new Random(7);
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
      byte[] damaged = clean.clone();
      damaged[random.nextInt(damaged.length)] =
          (byte) "{}[]\",:\\$(0n\0\377".charAt(random.nextInt(14));
      Path file = Files.write(folder.resolve("damaged.json"), damaged);
      try {
        assertThat(MappingFile.read(file).entries()).isNotEmpty();
      } catch (UserError e) {
        assertThat(e).hasMessageContaining("damaged.json");
        refused++;
      }
    }
    assertThat(refused).isBetween(1000, 1999);
  }

  @Test
  void readsEverySample() throws IOException {
    try (Stream<Path> files = Files.list(CONF)) {
      assertThat(files.filter(file -> !file.toString().endsWith(".schema.json")))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(MappingFile.read(file).entries()).hasSize(2));
    }
  }

  @Test
  void theSchemaKnowsTheSameNames() throws IOException {
    JsonNode schema =
        new ObjectMapper()
            .readTree(CONF.resolve("mapping.schema.json").toFile())
            .get("definitions");
    List<String> properties = new ArrayList<>(TextOptions.PROPERTIES);
    properties.addAll(List.of(ResolverSpec.KEY_CLASS, ResolverSpec.VALUE_CLASS));

    assertThat(fields(schema, "entry")).isEqualTo(MappingFile.ENTRY_FIELDS);
    assertThat(fields(schema, "resolver")).isEqualTo(MappingFile.RESOLVER_FIELDS);
    assertThat(fields(schema, "table")).isEqualTo(MappingFile.TABLE_FIELDS);
    assertThat(fields(schema, "resolverProperties")).hasSameElementsAs(properties);
    assertThat(schema.at("/builtInProperty/enum").valueStream().map(JsonNode::asText))
        .hasSameElementsAs(properties);
  }

  private static List<String> fields(JsonNode schema, String definition) {
    return schema
        .get(definition)
        .get("properties")
        .propertyStream()
        .map(Map.Entry::getKey)
        .toList();
  }

  private Mapping read(String text, Charset charset) throws IOException {
    return MappingFile.read(Files.write(folder.resolve("tables.json"), text.getBytes(charset)));
  }
}
