package io.tablemr.engine.classes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;

/** Builds jars from sources, by class name. */
public final class JobJars {
  private static final String IMPORTS =
      """
      import java.io.*; import java.text.*; import java.util.*; import org.apache.hadoop.conf.*;
      import org.apache.hadoop.io.*; import org.apache.hadoop.mapreduce.*;
      import org.apache.hadoop.util.*; import com.fasterxml.jackson.databind.ObjectMapper;
      """;

  private JobJars() {}

  /** Compiles for Java 8, as most job jars were, into {@code folder}. */
  public static Path compile(Path folder, Map<String, String> sources, Path... libraries)
      throws IOException {
    StringBuilder path = new StringBuilder();
    for (Path library : libraries) {
      path.append(library).append(java.io.File.pathSeparator);
    }
    path.append(System.getProperty("java.class.path"));
    List<String> arguments =
        new ArrayList<>(List.of("--release", "8", "-nowarn", "-proc:none", "-cp", path.toString()));
    arguments.addAll(List.of("-d", Files.createDirectories(folder).toString()));
    Path sourceFolder = Files.createTempDirectory(folder.getParent(), "src");
    for (Map.Entry<String, String> source : sources.entrySet()) {
      String name = source.getKey();
      int dot = name.lastIndexOf('.');
      String header = dot < 0 ? "" : "package " + name.substring(0, dot) + ";";
      Path file = sourceFolder.resolve(name.substring(dot + 1) + ".java");
      arguments.add(Files.writeString(file, header + IMPORTS + source.getValue()).toString());
    }
    run("javac", arguments);
    return folder;
  }

  static Path pack(Path folder) {
    Path jar = Path.of(folder + ".jar");
    run("jar", List.of("cf", jar.toString(), "-C", folder.toString(), "."));
    return jar;
  }

  private static void run(String tool, List<String> arguments) {
    ToolProvider provider = ToolProvider.findFirst(tool).orElseThrow();
    assertThat(provider.run(System.out, System.err, arguments.toArray(String[]::new))).isZero();
  }
}
