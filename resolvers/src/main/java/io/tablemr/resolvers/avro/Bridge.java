package io.tablemr.resolvers.avro;

import io.tablemr.base.ByteSink;
import io.tablemr.base.UserError;
import io.tablemr.resolvers.typed.Json;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/**
 * Carries a datum between plain generic data and the job's own data model through Avro's binary
 * encoding. The job's reader and writer thus make and take exactly the objects that they would with
 * a file: generated or reflected classes, conversions and custom encodings included.
 */
final class Bridge {
  private final Schema schema;
  private final DatumReader<Object> modelReader;
  private final DatumWriter<Object> modelWriter;
  private final DatumReader<Object> genericReader;
  private final DatumWriter<Object> genericWriter;
  private final ByteSink bytes = new ByteSink();
  private final BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
  private BinaryDecoder decoder;

  @SuppressWarnings("unchecked") // Avro returns raw types.
  Bridge(Schema schema, GenericData model) {
    this.schema = schema;
    GenericData plain = new GenericData();
    modelReader = model.createDatumReader(schema);
    modelWriter = model.createDatumWriter(schema);
    genericReader = new GenericDatumReader<>(schema, schema, plain);
    genericWriter = new GenericDatumWriter<>(schema, plain);
  }

  Object toModel(Object generic, Object reuse) {
    return carry(genericWriter, generic, modelReader, reuse);
  }

  Object toGeneric(Object datum) {
    return carry(modelWriter, datum, genericReader, null);
  }

  private Object carry(
      DatumWriter<Object> from, Object datum, DatumReader<Object> to, Object reuse) {
    try {
      bytes.clear();
      from.write(datum, encoder);
      decoder = DecoderFactory.get().binaryDecoder(bytes.array(), 0, bytes.length(), decoder);
      return to.read(reuse, decoder);
    } catch (IOException | RuntimeException e) {
      throw new UserError(
          "the data does not fit the Avro schema %s (%s)."
              .formatted(schema.getName(), e.getMessage()),
          e);
    } catch (StackOverflowError e) {
      throw Json.tooDeep();
    }
  }
}
