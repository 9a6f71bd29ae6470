package io.tablemr.engine.classes;

import org.apache.avro.util.ClassSecurityValidator;

/**
 * Avro refuses to instantiate a class that it was not told to trust. A job's classes are code that
 * the user chose to run. Avro is told when a job first asks for it, so other jobs never load it.
 */
final class AvroTrust {
  private AvroTrust() {}

  static void extendToJobs() {
    Once.ensure();
  }

  private static final class Once {
    static {
      ClassSecurityValidator.setGlobal(
          ClassSecurityValidator.composite(
              ClassSecurityValidator.getGlobal(), type -> JobLoader.isJobs(type.getClassLoader())));
    }

    private Once() {}

    static void ensure() {}
  }
}
