package io.tablemr.store;

import java.time.Instant;
import java.util.List;

/**
 * The command behind a publish.
 *
 * @param mainClass empty unless a job wrote the rows
 */
public record Run(String jar, String mainClass, List<String> arguments, Instant started) {}
