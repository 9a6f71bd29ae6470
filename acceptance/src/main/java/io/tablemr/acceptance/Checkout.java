package io.tablemr.acceptance;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where things are in the source tree that this class was built from. */
public final class Checkout {
  /** The folder that holds {@code ./tablemr}. */
  public static final Path ROOT = findRoot();

  public static final Path TARGET = ROOT.resolve("acceptance/target");

  private Checkout() {}

  private static Path findRoot() {
    try {
      Path code =
          Path.of(Checkout.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      for (Path folder = code; folder != null; folder = folder.getParent()) {
        if (Files.exists(folder.resolve("acceptance/pom.xml"))) {
          return folder;
        }
      }
      throw new IllegalStateException(code + " is not inside a checkout");
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
