package io.tablemr.benchmarks;

/** One line of the report. */
record Comparison(
    String work, long rows, StoreKind store, double seconds, Peer peer, double peerSeconds) {
  /** Above 1, tablemr is the faster. */
  double ratio() {
    return peerSeconds / seconds;
  }
}
