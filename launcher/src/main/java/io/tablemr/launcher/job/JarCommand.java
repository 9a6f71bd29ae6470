package io.tablemr.launcher.job;

import io.tablemr.adapter.TableSession;
import io.tablemr.engine.LocalEngine;
import io.tablemr.engine.classes.JobProgram;
import io.tablemr.hooks.JobPreparer;
import io.tablemr.launcher.GlobalOptions;
import io.tablemr.launcher.Session;
import io.tablemr.store.Run;
import io.tablemr.yarn.YarnEngine;
import java.io.IOException;
import java.util.Map;

/** {@code jar}: runs a driver for real. */
final class JarCommand {
  private JarCommand() {}

  static int run(JobSetting setting) throws IOException {
    Session session = setting.session();
    Outcomes outcomes = new Outcomes(session);
    try (JobProgram program = setting.load()) {
      Run command = setting.command(program);
      try (TableSession tables =
          new TableSession(
              setting.tables(),
              TableSession.Purpose.RUN,
              new IntoStore(session, command, outcomes),
              outcomes::read)) {
        if (session.options().engine() == GlobalOptions.Engine.LOCAL) {
          setting.useSettings(Map.of());
          return new DriverRun(session, tables, outcomes, tables)
              .run(program, command, new LocalEngine(session.options().threads(), outcomes::ended));
        }
        YarnEngine yarn = new YarnEngine(outcomes::ended);
        setting.useSettings(yarn.driverSettings());
        JobPreparer onCluster =
            (id, conf) -> {
              yarn.configure(conf);
              return tables.prepare(id, conf);
            };
        return new DriverRun(session, tables, outcomes, onCluster).run(program, command, yarn);
      }
    }
  }
}
