package io.autoair.dagspec.python;

import org.jspecify.annotations.Nullable;

/**
 * {@code import module as alias}, or with a name, {@code from module import name as alias}.
 *
 * @param module starts with dots in a relative import
 * @param name {@code *} in a star import
 */
public record Import(String module, @Nullable String name, @Nullable String alias) {
  /** The variable that the import sets: {@code os} for {@code import os.path}. */
  public String boundName() {
    return alias != null ? alias : name != null ? name : topPackage();
  }

  /** The dotted path of what {@link #boundName} holds. */
  public String boundPath() {
    return name != null ? module + "." + name : alias != null ? module : topPackage();
  }

  public String topPackage() {
    int dot = module.indexOf('.');
    return dot < 0 ? module : module.substring(0, dot);
  }

  public boolean isStar() {
    return "*".equals(name);
  }

  /** The import as a line of Python. */
  public String statement() {
    return (name == null ? "import " + module : "from " + module + " import " + name)
        + (alias == null ? "" : " as " + alias);
  }
}
