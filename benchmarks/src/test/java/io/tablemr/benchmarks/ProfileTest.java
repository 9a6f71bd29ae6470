package io.tablemr.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.benchmarks.Profile.Owner;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProfileTest {
  @Test
  void theInnermostKnownFrameOwnsASample() {
    String task = "[task tid=7];io/tablemr/engine/Phase.work;";
    Profile profile =
        Profile.of(
            List.of(
                task
                    + "bench/Sum.map;io/tablemr/hooks/TextHooks.decode;java/lang/String.<init> 250",
                task + "bench/Sum.map;io/tablemr/engine/shuffle/MapOutput.collect 500",
                task + "org/h2/mvstore/Page.read;__pread64 750",
                "[C2 CompilerThre tid=9];Compile::Optimize 1000",
                "[main tid=1];JNI_CreateJavaVM 250"));
    assertThat(profile.seconds())
        .isEqualTo(
            Map.of(Owner.JOB, 1.0, Owner.TABLEMR, 3.0, Owner.STORE, 3.0, Owner.COMPILER, 4.0));
  }
}
