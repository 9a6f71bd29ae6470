package io.tablemr.store;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

final class Threads {
  private Threads() {}

  static <T> CompletableFuture<T> start(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }
}
