package io.autoair.dagspec.python;

import io.autoair.dagspec.catalog.PackagedText;
import java.text.Normalizer;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** The names that Python itself gives a meaning. */
public final class PythonNames {
  private static final Set<String> KEYWORDS = load("keywords.txt");
  private static final Set<String> BUILTINS = load("builtins.txt");
  private static final Set<String> STANDARD_MODULES = load("standard-modules.txt");

  private PythonNames() {}

  /**
   * Whether the text has the form of a name, and Python would not fold it to another. Keywords do.
   */
  public static boolean isIdentifier(String text) {
    boolean ascii = true;
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      boolean allowed =
          at == 0
              ? Character.isUnicodeIdentifierStart(point)
              : Character.isUnicodeIdentifierPart(point) && !Character.isIdentifierIgnorable(point);
      // Java alone counts the vertical tilde as a letter.
      if (point != '_' && (!allowed || point == 0x2E2F)) {
        return false;
      }
      ascii &= point < 0x80;
      at += Character.charCount(point);
    }
    return !text.isEmpty() && (ascii || Normalizer.isNormalized(text, Normalizer.Form.NFKC));
  }

  public static boolean isKeyword(String name) {
    return KEYWORDS.contains(name);
  }

  /** Whether any file can read the name without setting it. */
  public static boolean isBuiltin(String name) {
    return BUILTINS.contains(name);
  }

  public static Set<String> builtins() {
    return BUILTINS;
  }

  /** Whether the module, or the package that it is in, comes with Python. */
  public static boolean isStandardModule(String module) {
    return STANDARD_MODULES.contains(new Import(module, null, null).topPackage());
  }

  private static Set<String> load(String resource) {
    return Collections.unmodifiableSet(
        new LinkedHashSet<>(PackagedText.of(PythonNames.class, resource).lines().toList()));
  }
}
