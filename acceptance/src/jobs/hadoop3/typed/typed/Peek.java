package typed;

import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.mapred.FsInput;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.mapred.OrcMapredRecordReader;
import org.apache.orc.mapred.OrcStruct;

/** A driver that prints files with their formats' own readers. Arguments: format, path, ... */
public final class Peek {
  private Peek() {}

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    for (int i = 0; i < args.length; i += 2) {
      Path file = new Path(args[i + 1]);
      switch (args[i]) {
        case "sequence" -> sequenceFile(conf, file);
        case "orc" -> orc(conf, file);
        case "avro" -> {
          try (var in = new DataFileReader<>(new FsInput(file, conf), new GenericDatumReader<>())) {
            in.forEach(System.out::println);
          }
        }
        default -> {
          FileSystem fs = file.getFileSystem(conf);
          try (var in = new DataFileStream<>(fs.open(file), new GenericDatumReader<>())) {
            in.forEach(System.out::println);
          }
        }
      }
    }
  }

  private static void sequenceFile(Configuration conf, Path file) throws Exception {
    try (var in = new SequenceFile.Reader(conf, SequenceFile.Reader.file(file))) {
      for (Object key; (key = in.next((Object) null)) != null; ) {
        Object value = in.getCurrentValue((Object) null);
        System.out.println(key + " " + value.getClass().getSimpleName() + " " + value);
      }
    }
  }

  private static void orc(Configuration conf, Path file) throws Exception {
    try (Reader in = OrcFile.createReader(file, OrcFile.readerOptions(conf));
        var rows = new OrcMapredRecordReader<OrcStruct>(in.rows(), in.getSchema())) {
      OrcStruct row = rows.createValue();
      while (rows.next(NullWritable.get(), row)) {
        System.out.println(row);
      }
    }
  }
}
