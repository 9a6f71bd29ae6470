package io.tablemr.store;

import io.tablemr.teststores.StoreKind;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The base of the contract: each test runs on an empty database of each kind. */
@ParameterizedClass(name = "{0}")
@MethodSource("io.tablemr.teststores.StoreKind#available")
@Timeout(120)
abstract class OnEveryStore {
  @Parameter StoreKind kind;
  @TempDir Path folder;
  Bench db;

  @BeforeEach
  void open() {
    db = new Bench(kind.create(folder).url());
  }

  @AfterEach
  void close() {
    db.close();
  }
}
