package io.tablemr.resolvers;

import org.apache.hadoop.conf.Configuration;

/**
 * The records that a job expects to read, or says that it writes.
 *
 * @param keyClass the mapper's declared input key (Object if unknown), or the job's output key
 * @param valueClass likewise for the value
 * @param conf gives separators, Avro and ORC schemas, and the job's class loader
 */
public record JobShape(
    Framing framing, Class<?> keyClass, Class<?> valueClass, Configuration conf) {}
