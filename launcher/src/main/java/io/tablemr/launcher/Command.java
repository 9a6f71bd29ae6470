package io.tablemr.launcher;

import io.tablemr.base.Suggestions;
import io.tablemr.base.UserError;
import io.tablemr.launcher.Options.Option;
import io.tablemr.launcher.job.JobCommands;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The commands, which work alike on the command line, in scripts and in the console. */
public enum Command {
  JAR,
  EXPLAIN,
  VERIFY,
  SQL,
  TUNNEL,
  FS,
  HISTORY,
  HELP;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static List<String> words() {
    List<String> words = new ArrayList<>();
    for (Command command : values()) {
      words.add(command.word());
    }
    return words;
  }

  public static Optional<Command> find(String word) {
    for (Command command : values()) {
      if (command.name().equalsIgnoreCase(word)) {
        return Optional.of(command);
      }
    }
    return Optional.empty();
  }

  static Command require(String word) {
    Optional<Command> command = find(word);
    if (command.isPresent()) {
      return command.get();
    }
    String hint = Suggestions.didYouMean(word, words());
    if (word.endsWith(".jar")) {
      hint = " To run a job: tablemr jar " + word + " ...";
    } else if (word.endsWith(".sql")) {
      hint = " To run a script: tablemr -f " + word;
    } else if (Interpreter.startsStatement(word.strip().split("\\s", 2)[0])) {
      hint = " To run statements: tablemr -e \"...\"";
    }
    throw UserError.usage(
        "Unknown command '" + word + "'." + (hint.isEmpty() ? " See tablemr --help." : hint));
  }

  /** The options that the launcher parses for this command. */
  public List<Option> options() {
    if (this == TUNNEL) {
      return TunnelCommand.OPTIONS;
    }
    return this == SQL || this == HISTORY ? List.of(GlobalOptions.FORMAT) : List.of();
  }

  /** Runs the command on the words after its name, and returns the exit status. */
  int run(Session session, List<String> words) {
    if (asksForHelp(words)) {
      session.out().print(Help.of(this));
      return 0;
    }
    return switch (this) {
      case JAR -> JobCommands.jar(session, words);
      case EXPLAIN -> JobCommands.explain(session, words);
      case VERIFY -> JobCommands.verify(session, words);
      case FS -> JobCommands.fs(session, words);
      case SQL -> SqlCommand.run(session, words);
      case TUNNEL -> TunnelCommand.run(session, words);
      case HISTORY -> HistoryCommand.run(session, words);
      case HELP -> {
        session.out().print(words.isEmpty() ? Help.overview() : Help.of(require(words.get(0))));
        yield 0;
      }
    };
  }

  /** After a jar's name, {@code --help} belongs to the job. */
  private boolean asksForHelp(List<String> words) {
    return words.equals(List.of("-h"))
        || words.equals(List.of("--help"))
        || (!options().isEmpty() && words.contains("--help"));
  }
}
