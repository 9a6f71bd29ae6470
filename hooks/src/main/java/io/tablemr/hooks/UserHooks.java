package io.tablemr.hooks;

import java.lang.reflect.Field;
import javax.security.auth.Subject;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.lib.MetricsRegistry;
import org.apache.hadoop.metrics2.lib.MutableGaugeInt;
import org.apache.hadoop.metrics2.lib.MutableGaugeLong;
import org.apache.hadoop.metrics2.lib.MutableRate;
import org.apache.hadoop.security.UserGroupInformation;

/** Finds out who the user is without starting JAAS, JMX or Hadoop's metrics system. */
public final class UserHooks {
  private static final String USER_NAME = "HADOOP_USER_NAME";

  private UserHooks() {}

  /** Returns null where a real login is needed. This one also works for a user id with no name. */
  public static UserGroupInformation logIn(Subject subject, Object parameters) {
    if (subject != null || parameters != null || UserGroupInformation.isSecurityEnabled()) {
      return null;
    }
    return UserGroupInformation.createRemoteUser(userName());
  }

  public static String userName() {
    String name = System.getenv(USER_NAME);
    return name == null || name.isEmpty()
        ? System.getProperty(USER_NAME, System.getProperty("user.name"))
        : name;
  }

  public static MetricsSystem noMetricsSystem() {
    return null;
  }

  /** Gives the source's fields their counters, which then count for nobody. */
  public static Object fillMetrics(MetricsSystem unused, Object source)
      throws IllegalAccessException {
    MetricsRegistry registry = new MetricsRegistry("unpublished");
    for (Field field : source.getClass().getDeclaredFields()) {
      field.setAccessible(true);
      String name = field.getName();
      if (field.getType() == MutableRate.class) {
        field.set(source, registry.newRate(name));
      } else if (field.getType() == MutableGaugeInt.class) {
        field.set(source, registry.newGauge(name, name, 0));
      } else if (field.getType() == MutableGaugeLong.class) {
        field.set(source, registry.newGauge(name, name, 0L));
      }
    }
    return source;
  }
}
