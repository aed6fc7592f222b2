package io.autoair.runtime.authoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Spelling;
import io.autoair.dagspec.templates.Library;
import io.autoair.dagspec.templates.Pins;
import io.autoair.dagspec.validation.Validation;
import io.autoair.operations.Caller;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Calls;
import io.autoair.operations.templates.GetOperatorTemplate;
import io.autoair.operations.templates.ListOperatorTemplates;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pins a spec's templates through the tools, as the caller, since another service may own them. */
public record TemplatePins(Supplier<Calls> calls) {
  private static final int MOST_SUGGESTED_FROM = 1000;

  /** A pinned spec, and its validation with the library's findings. */
  public record Validated(ObjectNode spec, Validation validation) {}

  public Pins.Pinned pin(Caller caller, ObjectNode spec) {
    return Pins.pin(spec, (id, version) -> find(caller, id, version));
  }

  public Validated validate(
      Caller caller, ObjectNode spec, Function<ObjectNode, Validation> validator) {
    Pins.Pinned pinned = pin(caller, spec);
    Validation plain = validator.apply(pinned.spec());
    return new Validated(
        pinned.spec(),
        pinned.findings().isEmpty()
            ? plain
            : new Validation(pinned.with(plain.findings()), plain.dag(), plain.environments()));
  }

  private Library.Answer find(Caller caller, String id, @Nullable Integer version) {
    try {
      GetOperatorTemplate.Output found =
          calls
              .get()
              .call(
                  caller,
                  GetOperatorTemplate.OPERATION,
                  new GetOperatorTemplate.Input(id, version));
      return new Library.Published(found.version(), found.template(), found.deleted());
    } catch (Refusal refusal) {
      // A spec that has its copies stays usable while the library is off, down or lost.
      return new Library.Absent(
          refusal.getMessage(),
          refusal.kind() == Refusal.Kind.NOT_FOUND ? nearest(caller, id) : null);
    }
  }

  private @Nullable String nearest(Caller caller, String id) {
    List<String> ids =
        calls
            .get()
            .call(
                caller,
                ListOperatorTemplates.OPERATION,
                new ListOperatorTemplates.Input(null, MOST_SUGGESTED_FROM))
            .map(ListOperatorTemplates.Item::id)
            .items();
    return Spelling.nearest(id, ids).filter(near -> !near.equals(id)).orElse(null);
  }
}
