package io.tablemr.engine.shuffle;

import io.tablemr.base.UserError;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.WritableSerialization;

/** Finds the serialization that Hadoop would, without loading the others where it need not. */
public final class Serializations {
  private Serializations() {}

  public static Serialization<Object> of(Class<?> type, Configuration conf) {
    String[] names = conf.getTrimmedStrings(CommonConfigurationKeysPublic.IO_SERIALIZATIONS_KEY);
    if (Writable.class.isAssignableFrom(type)
        && (names.length == 0 || names[0].equals(WritableSerialization.class.getName()))) {
      WritableSerialization writables = new WritableSerialization();
      writables.setConf(conf);
      return Unchecked.cast(writables);
    }
    Serialization<?> found = new SerializationFactory(conf).getSerialization(type);
    if (found == null) {
      throw new UserError(
          "Hadoop cannot serialize %s. Make it a Writable, or add its serialization to io.serializations."
              .formatted(type.getName()));
    }
    return Unchecked.cast(found);
  }
}
