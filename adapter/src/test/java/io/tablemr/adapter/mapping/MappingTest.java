package io.tablemr.adapter.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablemr.resolvers.ResolverSpec;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingTest {
  private static final Mapping MAPPING =
      new Mapping(
          List.of(
              entry(PathKey.exact("file:/foo"), "foo"),
              entry(PathKey.exact("hdfs://nn:9000/foo/"), "remote"),
              entry(PathKey.exact("/any"), "any"),
              entry(PathKey.exact("/any/nested"), "nested"),
              entry(PathKey.exact("input"), "relative"),
              entry(PathKey.exact("H:\\data\\in.txt"), "windows"),
              entry(PathKey.exact("/logs/special"), "special"),
              entry(PathKey.fuzzy("/logs/(.*)"), "log_$1"),
              entry(PathKey.fuzzy("/two/a.*"), "one"),
              entry(PathKey.fuzzy("/two/.*z"), "other")));

  @ParameterizedTest
  @CsvSource({
    "file:/foo, foo:",
    "file:///foo/part-r-00000, foo:part-r-00000",
    "file:/food,",
    "hdfs://NN:9000/foo, remote:",
    "hdfs://nn/foo, remote:",
    "hdfs://nn:8020/foo,",
    "hdfs://elsewhere/any/dt=1/x, any:dt=1/x",
    "file:/any/nested/x, nested:x",
    "file:/home/input, relative:",
    "file:/input,",
    "file:H:\\data\\in.txt, windows:",
    "file:/logs/special, special:",
    "file:/logs/a/part-r-00000, log_a:part-r-00000",
    "file:/logs/a/_SUCCESS, log_a:_SUCCESS",
    "file:/logs/a/b, log_a/b:",
    "table:/any/dt=1, any:dt=1",
    "table:/,",
  })
  void findsTheDeepestKey(String path, String tableAndRest) {
    assertThat(locate(path)).isEqualTo(tableAndRest);
  }

  @Test
  void twoFuzzyMatchesAreAnError() {
    assertThat(locate("file:/two/ab")).isEqualTo("one:");
    assertThatThrownBy(() -> locate("file:/two/az")).hasMessageContaining("matches two keys");
  }

  @ParameterizedTest
  @CsvSource({
    "part, plain",
    "errors, rejected",
    "errors/anything, rejected",
    "by/eu/part, regions/region=eu",
    "dt=1/part, plain/dt=1",
    "dt=a%3Ab, plain/dt=a:b",
    "errors/dt=1/part, rejected/dt=1",
    "unknown,",
    "unknown/part,",
  })
  void routesAnOutputByItsLabel(String basePath, String table) {
    Routing routing =
        new Routing(
            List.of(
                TableInfo.of("plain"),
                labelled("rejected", "errors", Map.of()),
                labelled("regions", "by/(\\w+)/part", Map.of("region", "$1"))),
            false);

    assertThat(routing.route(basePath).map(TableInfo::describe).orElse(null)).isEqualTo(table);
  }

  @Test
  void runsAKeyBackwards() {
    KeyTemplate template =
        KeyTemplate.of(PathKey.fuzzy("/logs/(\\d{4})/(\\d\\d)\\.d")).orElseThrow();
    Map<Integer, String> groups = template.solve("$1-$2", "2024-03").orElseThrow();

    assertThat(template.pathOn(URI.create("file:/home"), groups)).contains("/logs/2024/03.d");
    assertThat(template.solve("$1-$2", "24-3")).isEmpty();
    assertThat(KeyTemplate.of(PathKey.fuzzy("/logs/.*"))).isEmpty();
  }

  private static String locate(String text) {
    Path path = new Path(text);
    URI home = new Path(path.toUri().getScheme(), path.toUri().getAuthority(), "/home").toUri();
    return MAPPING
        .locate(path, home)
        .map(at -> at.mount().tables().get(0).table() + ":" + at.below())
        .orElse(null);
  }

  private static Entry entry(PathKey key, String table) {
    return new Entry(key, ResolverSpec.NONE, List.of(TableInfo.of(table)), WriteMode.DEFAULT);
  }

  private static TableInfo labelled(String table, String label, Map<String, String> partition) {
    return new TableInfo(table, partition, label, List.of(), "", List.of(), "");
  }
}
