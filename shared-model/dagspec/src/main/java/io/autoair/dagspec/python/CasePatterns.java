package io.autoair.dagspec.python;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What CPython's compiler refuses in the pattern of a {@code case}. */
final class CasePatterns {
  private @Nullable String mistake;

  private CasePatterns() {}

  static @Nullable String mistake(Syntax matchCase) {
    CasePatterns patterns = new CasePatterns();
    if (matchCase != matchCase.parent().last()
        && !matchCase.child(1).isPresent()
        && matchesAll(matchCase.child(0))) {
      return "this case matches everything, so it must come last; to compare with a constant, use a literal or a dotted name";
    }
    patterns.capture(matchCase.child(0), new HashSet<>());
    return patterns.mistake;
  }

  private static boolean matchesAll(Syntax pattern) {
    return (pattern.is(SyntaxKind.PATTERN, "as")
            && (!pattern.child(0).isPresent() || matchesAll(pattern.child(0))))
        || (pattern.is(SyntaxKind.PATTERN, "|") && matchesAll(pattern.last()));
  }

  private void capture(Syntax pattern, Set<String> names) {
    if (pattern.is(SyntaxKind.TARGET) && !names.add(pattern.name())) {
      mistake = "the pattern captures '" + pattern.name() + "' twice; rename one";
    } else if (pattern.is(SyntaxKind.PATTERN, "|")) {
      alternatives(pattern, names);
    } else {
      if (pattern.is(SyntaxKind.PATTERN, "{}") && repeatsKey(pattern.child(0))) {
        mistake = "the pattern checks a key twice; remove one";
      }
      pattern.children().forEach(part -> capture(part, names));
    }
  }

  private static boolean repeatsKey(Syntax keys) {
    Set<String> seen = new HashSet<>();
    return keys.children().stream()
        .anyMatch(key -> key.is(SyntaxKind.STRING) && !seen.add(key.name()));
  }

  private void alternatives(Syntax pattern, Set<String> names) {
    Set<Set<String>> captured = new HashSet<>();
    for (Syntax alternative : pattern.children()) {
      Set<String> own = new HashSet<>(names);
      capture(alternative, own);
      captured.add(own);
      if (alternative != pattern.last() && matchesAll(alternative)) {
        mistake = "an alternative that matches everything must come last";
      }
    }
    if (captured.size() > 1) {
      mistake = "the alternatives of a pattern must capture the same names";
    }
    captured.forEach(names::addAll);
  }
}
