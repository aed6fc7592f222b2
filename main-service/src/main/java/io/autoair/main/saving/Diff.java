package io.autoair.main.saving;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.Patch;
import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.FileChange;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A unified diff that fits in a result. */
record Diff(String text, boolean cut) {
  private static final int MAX_CHARACTERS = 16_000;
  private static final int CONTEXT_LINES = 3;

  /** The search is quadratic in the lines that differ, and more than these are never shown. */
  private static final int MAX_EDITS = 1_200;

  static Diff of(Plan plan) {
    return of(plan, MAX_CHARACTERS);
  }

  /** The Python file first. The spec file only repeats the others, so it shows when alone. */
  static Diff of(Plan plan, int characters) {
    List<FileChange> changes = plan.differences();
    List<FileChange> shown =
        changes.stream()
            .filter(change -> changes.size() == 1 || !change.path().equals(plan.paths().spec()))
            .sorted(Comparator.comparing(change -> !Plan.isCode(change)))
            .toList();
    StringBuilder text = new StringBuilder();
    for (FileChange change : shown) {
      List<String> before = lines(change.before());
      List<String> after = lines(change.after());
      boolean whole = true;
      Patch<String> patch;
      try {
        patch = DiffUtils.diff(before, after, new Bound());
      } catch (CancellationException tooDifferent) {
        patch = firstEdits(before, after);
        whole = false;
      }
      if (!append(text, characters, change, before, patch) || !whole) {
        return new Diff(text + "[diff cut here]\n", true);
      }
    }
    return new Diff(text.toString(), false);
  }

  private static boolean append(
      StringBuilder text,
      int characters,
      FileChange change,
      List<String> before,
      Patch<String> patch) {
    String from = change.before() == null ? "/dev/null" : "a/" + change.path();
    String to = change.after() == null ? "/dev/null" : "b/" + change.path();
    List<String> lines =
        UnifiedDiffUtils.generateUnifiedDiff(from, to, before, patch, CONTEXT_LINES);
    // An empty file, or a change of the last newline alone, has no lines to show.
    for (String line : lines.isEmpty() ? List.of("--- " + from, "+++ " + to) : lines) {
      if (text.length() + line.length() > characters) {
        return false;
      }
      text.append(line).append('\n');
    }
    return true;
  }

  private static Patch<String> firstEdits(List<String> before, List<String> after) {
    int same = 0;
    while (same < Math.min(before.size(), after.size())
        && before.get(same).equals(after.get(same))) {
      same++;
    }
    int end = same + MAX_EDITS / 2;
    return DiffUtils.diff(
        before.subList(0, Math.min(end, before.size())),
        after.subList(0, Math.min(end, after.size())));
  }

  private static List<String> lines(@Nullable Content content) {
    return content == null ? List.of() : content.text().lines().toList();
  }

  private static final class Bound implements DiffAlgorithmListener {
    @Override
    public void diffStart() {}

    @Override
    public void diffStep(int edits, int most) {
      if (edits > MAX_EDITS) {
        throw new CancellationException();
      }
    }

    @Override
    public void diffEnd() {}
  }
}
