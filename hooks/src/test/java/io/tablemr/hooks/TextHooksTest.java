package io.tablemr.hooks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Random;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

/** The overloads that take {@code replace} are still Hadoop's own, so they are the oracle. */
class TextHooksTest {
  private static final int CASES = 20_000;
  private static final String CHARS = "aaaaaaaa \0\u007f\u0080é\u07ff\u0800北\uffff\ud83d\ude00";
  private static final int[] BYTES = {
    'a', 0, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc2, 0xdf, 0xe0, 0xe4, 0xed, 0xef,
    0xf0, 0xf4, 0xf5, 0xff
  };

  private final Random random = new Random(1);

  @Test
  void textIsWoven() {
    assertThat(new Text()).isInstanceOf(Hooks.Woven.class);
  }

  @Test
  void setsTheSameBytesAndPadding() throws CharacterCodingException {
    for (int i = 0; i < CASES; i++) {
      StringBuilder text = new StringBuilder();
      int alphabet = 1 + random.nextInt(CHARS.length());
      for (int left = random.nextInt(40); left > 0; left--) {
        text.append(CHARS.charAt(CHARS.length() - 1 - random.nextInt(alphabet)));
        text.append("b".repeat(random.nextInt(1 + i % 20)));
      }
      ByteBuffer expected = Text.encode(text.toString(), true);
      Text actual = new Text(text.toString());
      assertThat(actual.getBytes()).as("%s", text).isEqualTo(expected.array());
      assertThat(actual.getLength()).isEqualTo(expected.limit());
    }
  }

  @Test
  void readsBrokenBytesAsTheSameString() throws CharacterCodingException {
    for (int i = 0; i < CASES; i++) {
      byte[] bytes = new byte[random.nextInt(9)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) BYTES[random.nextInt(BYTES.length)];
      }
      assertThat(new Text(bytes).toString()).isEqualTo(Text.decode(bytes, 0, bytes.length, true));
    }
  }
}
