package io.autoair.dagspec.resolving;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.finding.Spelling;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Function;

/** Findings that end in "did you mean", with the patch, or else in general advice. */
final class Suggested {
  private Suggested() {}

  static Finding finding(
      Rule rule,
      SpecPath path,
      String cause,
      Optional<String> nearest,
      Function<String, PatchOperation> fix,
      String advice) {
    return nearest
        .map(name -> rule.at(path, cause + "; did you mean '" + name + "'?", fix.apply(name)))
        .orElseGet(() -> rule.at(path, cause + "; " + advice));
  }

  /** For a misspelt key of {@code owner}. The patch never overwrites a key that is there. */
  static Finding key(
      Rule rule,
      SpecPath path,
      String cause,
      JsonNode owner,
      Collection<String> known,
      String advice) {
    Optional<String> nearest = Spelling.nearest(path.key(), known).filter(key -> !owner.has(key));
    return finding(
        rule, path, cause, nearest, key -> PatchOperation.move(path, path.sibling(key)), advice);
  }

  /** For misspelt text. */
  static Finding text(
      Rule rule,
      SpecPath path,
      String cause,
      String text,
      Collection<String> known,
      String advice) {
    return finding(
        rule,
        path,
        cause,
        Spelling.nearest(text, known),
        name -> PatchOperation.replace(path, name),
        advice);
  }
}
