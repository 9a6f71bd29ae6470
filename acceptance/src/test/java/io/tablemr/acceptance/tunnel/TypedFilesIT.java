package io.tablemr.acceptance.tunnel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Jars;
import io.tablemr.acceptance.Tablemr;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Files that Avro's, ORC's and Hive's own libraries write and read. */
@Execution(ExecutionMode.CONCURRENT)
class TypedFilesIT {
  @TempDir Path folder;

  @Test
  void avroBecomesOrcAndOrcBecomesAvro() throws IOException {
    writeAvro();
    writeOrc();
    Tablemr.in(folder)
        .script(
            "tunnel upload in.avro a",
            "tunnel upload in.orc o",
            "tunnel download a out.orc",
            "tunnel download o out.avro -codec snappy")
        .succeeded();

    try (DataFileReader<GenericRecord> avro =
        new DataFileReader<>(folder.resolve("out.avro").toFile(), new GenericDatumReader<>())) {
      assertThat(avro.getMetaString("avro.codec")).isEqualTo("snappy");
      assertThat(avro.next()).hasToString("{\"id\": 2, \"name\": \"orc\"}");
      assertThat(avro.hasNext()).isFalse();
    }
    try (Reader orc =
            OrcFile.createReader(
                hadoopPath("out.orc"), OrcFile.readerOptions(new Configuration(true)));
        RecordReader rows = orc.rows()) {
      assertThat(orc.getSchema()).hasToString("struct<id:bigint,name:string>");
      VectorizedRowBatch batch = orc.getSchema().createRowBatch();
      rows.nextBatch(batch);
      assertThat(batch.toString()).endsWith("[1, \"avro\"]");
    }
  }

  @Test
  void rcFilesWorkWithHivesJar() throws IOException {
    Tablemr bare = Tablemr.in(folder);
    Tablemr hive =
        bare.withEnv("TABLEMR_CLASSPATH", Jars.fetched("hive/hive-exec-3.1.3.jar").toString());
    List<String> lines = IntStream.range(0, 500).mapToObj(n -> "row " + n + "\t" + n).toList();
    bare.files().write("in.txt", lines);
    hive.script(
            "create table source(line string)",
            "create table uploaded(s string, n bigint)",
            "tunnel upload in.txt source",
            "jar " + Jars.job("hive/rcfile") + " rcfile.Main table:/source packed table:/unpacked",
            "tunnel upload packed uploaded")
        .succeeded();
    byte[] whole = Files.readAllBytes(folder.resolve("packed/part-00000"));
    bare.files().write("cut.rc", Arrays.copyOf(whole, whole.length - 10));
    hive.run("tunnel", "upload", "cut.rc", "uploaded").refused("cut.rc");
    bare.run("tunnel", "upload", "packed", "uploaded").refused("TABLEMR_CLASSPATH");
    assertThat(bare.sql("select * from uploaded")).isEqualTo(lines);
    assertThat(bare.sql("select * from unpacked")).isEqualTo(lines);
  }

  private void writeAvro() throws IOException {
    Schema schema =
        SchemaBuilder.record("Item").fields().requiredLong("id").optionalString("name").endRecord();
    try (DataFileWriter<GenericRecord> avro =
        new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      avro.setCodec(CodecFactory.deflateCodec(1))
          .create(schema, folder.resolve("in.avro").toFile());
      avro.append(new GenericRecordBuilder(schema).set("id", 1L).set("name", "avro").build());
    }
  }

  private void writeOrc() throws IOException {
    TypeDescription schema = TypeDescription.fromString("struct<id:bigint,name:string>");
    VectorizedRowBatch batch = schema.createRowBatch();
    ((LongColumnVector) batch.cols[0]).vector[0] = 2;
    ((BytesColumnVector) batch.cols[1]).setVal(0, "orc".getBytes(UTF_8));
    batch.size = 1;
    try (Writer orc =
        OrcFile.createWriter(
            hadoopPath("in.orc"),
            OrcFile.writerOptions(new Configuration(true))
                .setSchema(schema)
                .compress(CompressionKind.ZLIB))) {
      orc.addRowBatch(batch);
    }
  }

  private org.apache.hadoop.fs.Path hadoopPath(String name) {
    return new org.apache.hadoop.fs.Path(folder.resolve(name).toUri());
  }
}
