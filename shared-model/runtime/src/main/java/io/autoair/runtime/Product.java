package io.autoair.runtime;

import java.util.ResourceBundle;

/** How AutoAir introduces itself. */
public final class Product {
  public static final String NAME = "autoair";
  public static final String VERSION =
      ResourceBundle.getBundle("io.autoair.runtime.version").getString("version");

  private Product() {}
}
