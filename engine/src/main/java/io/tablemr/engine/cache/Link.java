package io.tablemr.engine.cache;

import java.net.URI;
import java.nio.file.Path;

/**
 * The name under which tasks open a cached copy.
 *
 * @param named whether the job chose the name, with {@code #name}
 */
record Link(String name, Path target, URI source, boolean named) {}
