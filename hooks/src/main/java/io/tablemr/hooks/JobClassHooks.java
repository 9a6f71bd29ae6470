package io.tablemr.hooks;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.db.DBConfiguration;

/**
 * A few of Hadoop's classes look for a job's classes through their own loader. That works in a
 * cluster's task, which has one class path, and so it must work here.
 */
public final class JobClassHooks {
  private JobClassHooks() {}

  public static Class<?> forName(String name) throws ClassNotFoundException {
    return Class.forName(name, true, Thread.currentThread().getContextClassLoader());
  }

  /** {@code DriverManager} would hide the job's driver. Returns null to leave the work to it. */
  public static Connection connect(DBConfiguration database)
      throws ClassNotFoundException, SQLException {
    Configuration conf = database.getConf();
    Class<?> type = conf.getClassByName(conf.get(DBConfiguration.DRIVER_CLASS_PROPERTY));
    Properties login = new Properties();
    if (conf.get(DBConfiguration.USERNAME_PROPERTY) != null) {
      login.setProperty("user", conf.get(DBConfiguration.USERNAME_PROPERTY));
      login.setProperty("password", conf.get(DBConfiguration.PASSWORD_PROPERTY, ""));
    }
    try {
      return type.asSubclass(Driver.class)
          .getConstructor()
          .newInstance()
          .connect(conf.get(DBConfiguration.URL_PROPERTY), login);
    } catch (ReflectiveOperationException | ClassCastException onlyRegistersAnother) {
      return null;
    }
  }
}
