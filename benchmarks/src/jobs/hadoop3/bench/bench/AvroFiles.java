package bench;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Untimed chores for {@link AvroSum}: "encode EVENTS AVRO", and "decode FOLDER TEXT". */
public final class AvroFiles {
  private AvroFiles() {}

  public static void main(String[] args) throws IOException {
    if (args[0].equals("encode")) {
      encode(Path.of(args[1]), new File(args[2]));
    } else {
      decode(new File(args[1]), Path.of(args[2]));
    }
  }

  private static void encode(Path events, File avro) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(events);
        DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.create(AvroSum.EVENT, avro);
      GenericRecord event = new GenericData.Record(AvroSum.EVENT);
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        String[] fields = line.split("\t");
        for (int i = 0; i < BenchJob.NOTE; i++) {
          event.put(i, Long.valueOf(fields[i]));
        }
        event.put(BenchJob.NOTE, fields[BenchJob.NOTE]);
        out.append(event);
      }
    }
  }

  private static void decode(File folder, Path text) throws IOException {
    try (Writer out = Files.newBufferedWriter(text)) {
      for (File part : folder.listFiles(file -> file.getName().startsWith("part-"))) {
        try (DataFileReader<GenericRecord> in =
            new DataFileReader<>(part, new GenericDatumReader<>())) {
          for (GenericRecord total : in) {
            out.write(total.get(0) + "\t" + total.get(1) + "\n");
          }
        }
      }
    }
  }
}
