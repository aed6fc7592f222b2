package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.catalog.PackagedText;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names in {@code vocabulary.properties}, loaded when the first template needs them. */
final class Vocabulary {
  private static final Properties TABLE = load();

  static final Set<String> FILTERS = names("filters");
  static final Set<String> TESTS = names("tests");
  static final Set<String> GLOBALS = names("globals");
  static final Set<String> UNSET = names("unset");
  static final Set<String> CALLBACK = names("callback");
  static final Set<String> DATED = names("dated");
  static final Set<String> GO_FUNCTIONS = names("go");

  private Vocabulary() {}

  static @Nullable String instead(String dottedName) {
    return TABLE.getProperty("instead." + dottedName);
  }

  private static Set<String> names(String key) {
    return new LinkedHashSet<>(List.of(TABLE.getProperty(key, "").split(" ")));
  }

  private static Properties load() {
    try {
      Properties table = new Properties();
      table.load(new StringReader(PackagedText.of(Vocabulary.class, "vocabulary.properties")));
      return table;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
