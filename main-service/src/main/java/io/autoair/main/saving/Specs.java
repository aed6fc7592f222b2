package io.autoair.main.saving;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.policy.DagPolicy;
import io.autoair.dagspec.validation.ParseTimeCode;
import io.autoair.dagspec.validation.Validation;
import io.autoair.dagspec.validation.Validator;
import io.autoair.runtime.configuration.Governance;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a spec means in one environment.
 *
 * @param patch which of a spec's {@code environments} applies; null for none
 */
record Specs(Supplier<Validator> validator, DagPolicy policy, @Nullable String patch) {
  /** For a spec that is saved already, which a later policy does not undo. */
  Validation validate(ObjectNode spec) {
    return validator.get().validate(spec);
  }

  /** Valid exactly when the spec may be saved. */
  Validation admit(Validation validation) {
    return policy.enforce(validation, patch);
  }

  Dag dag(Validation validation) {
    return validation.dagFor(patch);
  }

  /** A patch under a misspelt name would otherwise leave another environment's values, unsaid. */
  Optional<String> passedOver(Validation validation) {
    Set<String> names = validation.environments().keySet();
    if (patch == null) {
      return names.contains(Governance.DEFAULT)
          ? Optional.of("The patch 'default' is not applied: the default environment takes none.")
          : Optional.empty();
    }
    return names.isEmpty() || names.contains(patch)
        ? Optional.empty()
        : Optional.of(
            "No patch is applied: the spec has none for '%s', only for %s."
                .formatted(patch, String.join(", ", new TreeSet<>(names))));
  }

  /** What runs here when Airflow parses the file, and what would run after a promotion. */
  Set<String> parseTimeCode(Validation validation) {
    Set<String> pieces = new HashSet<>(ParseTimeCode.of(validation));
    ParseTimeCode.of(dag(validation)).forEach(piece -> pieces.add("here: " + piece));
    return pieces;
  }
}
