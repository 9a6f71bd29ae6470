package io.tablemr.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.base.UserError;
import java.io.IOException;
import org.apache.hadoop.util.StringUtils;
import org.junit.jupiter.api.Test;

class RemoteFailureTest {
  @Test
  void rebuildsAStackTraceAndItsCauses() {
    Exception thrown = new IOException("two\nlines", new IllegalStateException("inner"));
    Throwable parsed = RemoteFailure.parse("Error: " + StringUtils.stringifyException(thrown));
    assertThat(parsed).hasToString("java.io.IOException: two\nlines");
    assertThat(parsed.getCause()).hasToString("java.lang.IllegalStateException: inner");
    assertThat(parsed.getStackTrace()).hasSameSizeAs(thrown.getStackTrace());
    assertThat(parsed.getStackTrace()[0]).hasToString(thrown.getStackTrace()[0].toString());
  }

  @Test
  void aUserErrorStaysOne() {
    Exception thrown = new IOException(new UserError("Column a cannot hold 'x'."));
    assertThat(UserError.within(RemoteFailure.parse(StringUtils.stringifyException(thrown))))
        .hasValueSatisfying(error -> assertThat(error).hasMessage("Column a cannot hold 'x'."));
  }
}
