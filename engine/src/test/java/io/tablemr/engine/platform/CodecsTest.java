package io.tablemr.engine.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CodecsTest {
  private static final byte[] DATA = mixedData();

  @TempDir java.nio.file.Path folder;

  @BeforeAll
  static void start() {
    Platform.start(false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "deflate", "bz2", "snappy", "lz4", "zst", "lzo", "lzo_deflate"})
  void streamsRoundTrip(String extension) throws IOException {
    assertThat(decompress(extension, compress(extension, DATA))).isEqualTo(DATA);
    assertThat(decompress(extension, compress(extension, new byte[0]))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "deflate", "bz2", "snappy", "lz4", "zst", "lzo_deflate"})
  void sequenceFilesRoundTrip(String extension) throws IOException {
    Configuration conf = new Configuration();
    conf.setInt("io.seqfile.compress.blocksize", 500);
    for (SequenceFile.CompressionType type : SequenceFile.CompressionType.values()) {
      Path file = new Path(folder.toString(), type.name());
      try (SequenceFile.Writer out =
          SequenceFile.createWriter(
              conf,
              SequenceFile.Writer.file(file),
              SequenceFile.Writer.keyClass(IntWritable.class),
              SequenceFile.Writer.valueClass(Text.class),
              SequenceFile.Writer.compression(type, codec(extension)))) {
        for (int i = 0; i < 50; i++) {
          out.append(new IntWritable(i), new Text("v".repeat(i)));
        }
      }
      try (SequenceFile.Reader in = new SequenceFile.Reader(conf, SequenceFile.Reader.file(file))) {
        IntWritable key = new IntWritable();
        Text value = new Text();
        int count = 0;
        for (; in.next(key, value); count++) {
          assertThat(value).hasToString("v".repeat(key.get()));
        }
        assertThat(count).isEqualTo(50);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "lzo,lzop,-1",
    "lzo,lzop,-5",
    "lzo,lzop,-9",
    "lzo,lzop,--crc32",
    "lzo,lzop,-F",
    "gz,gzip,-6",
    "bz2,bzip2,-1"
  })
  void agreesWithThePrograms(String extension, String program, String option) throws Exception {
    assertThat(pipe(compress(extension, DATA), program, "-d")).isEqualTo(DATA);
    byte[] packed = pipe(DATA, program, option);
    assertThat(decompress(extension, joined(packed))).isEqualTo(joined(DATA));
  }

  @Test
  void damagedLzopIsAnError() throws Exception {
    byte[] packed = pipe(DATA, "lzop", "-5");
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      int at = 60 + random.nextInt(packed.length - 60);
      assertThatThrownBy(() -> decompress("lzo", Arrays.copyOf(packed, at)))
          .hasMessageContaining("cut short");
      byte[] flipped = packed.clone();
      flipped[at] ^= 0x55;
      assertThatThrownBy(() -> decompress("lzo", flipped)).isInstanceOf(IOException.class);
    }
  }

  private static CompressionCodec codec(String extension) {
    return new CompressionCodecFactory(new Configuration(false))
        .getCodec(new Path("file." + extension));
  }

  private static byte[] compress(String extension, byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = codec(extension).createOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  private static byte[] decompress(String extension, byte[] packed) throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    codec(extension).createInputStream(new ByteArrayInputStream(packed)).transferTo(plain);
    return plain.toByteArray();
  }

  private byte[] pipe(byte[] input, String program, String option) throws Exception {
    assumeTrue(
        System.getenv("CI") != null
            || new ProcessBuilder("sh", "-c", "command -v " + program).start().waitFor() == 0);
    Process process =
        new ProcessBuilder(program, "-c", option)
            .redirectInput(Files.write(folder.resolve("input"), input).toFile())
            .start();
    byte[] output = process.getInputStream().readAllBytes();
    assertThat(process.waitFor()).isZero();
    return output;
  }

  private static byte[] joined(byte[] bytes) {
    byte[] twice = Arrays.copyOf(bytes, 2 * bytes.length);
    System.arraycopy(bytes, 0, twice, bytes.length, bytes.length);
    return twice;
  }

  /** Several blocks of text, and then more than a block that does not compress. */
  private static byte[] mixedData() {
    Random random = new Random(7);
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    while (data.size() < 500_000) {
      data.writeBytes(("word" + random.nextInt(5000) + "\n").getBytes(UTF_8));
    }
    byte[] noise = new byte[300_000];
    random.nextBytes(noise);
    data.writeBytes(noise);
    return data.toByteArray();
  }
}
