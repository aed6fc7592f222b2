package io.autoair.main.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;

/** What holds for paths in every target, whichever file system it ends up on. */
public final class TargetPaths {
  /** AutoAir's own folder in a target. */
  public static final String OWN_FOLDER = ".autoair";

  /** Ends the name of a DAG's spec file. */
  public static final String SPEC_SUFFIX = ".dagspec.json";

  public static final int MAX_NAME_BYTES = 255;

  private TargetPaths() {}

  /** Whether the path stays inside the target, and file systems can hold it. */
  public static boolean isSafe(String path) {
    return UTF_8.newEncoder().canEncode(path)
        && path.chars().noneMatch(c -> c == '\\' || Character.isISOControl(c))
        && Arrays.stream(path.split("/", -1)).allMatch(TargetPaths::isName);
  }

  /** Equal for texts that a file system such as macOS's takes for one name. */
  public static String folded(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFD).toLowerCase(Locale.ROOT);
  }

  private static boolean isName(String name) {
    return !name.isEmpty()
        && !name.equals(".")
        && !name.equals("..")
        && name.getBytes(UTF_8).length <= MAX_NAME_BYTES;
  }
}
