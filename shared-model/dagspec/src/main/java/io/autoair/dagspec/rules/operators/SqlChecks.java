package io.autoair.dagspec.rules.operators;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The nested settings of the SQL data-quality operators, which their constructors unpack. */
final class SqlChecks {
  private static final List<String> LOWER = List.of("greater_than", "geq_to");
  private static final List<String> UPPER = List.of("less_than", "leq_to");

  private SqlChecks() {}

  static void table(Call call, Argument checks, List<String> none) {
    refuseUnbuilt(call, checks);
    for (Argument check : checks.entries().values()) {
      if (!isComputed(check) && !check.entries().containsKey("check_statement")) {
        call.refuse(
            check.path(),
            quote(check.name()) + " has no condition; add check_statement, such as 'COUNT(*) > 0'");
      }
    }
  }

  static void columns(Call call, Argument mapping, List<String> known) {
    refuseUnbuilt(call, mapping);
    for (Argument column : mapping.entries().values()) {
      for (Argument check : column.entries().values()) {
        if (!known.contains(check.name())) {
          call.refuse(
              check.path(),
              quote(check.name())
                  + " is not a column check; use one of "
                  + String.join(", ", known));
        }
        String fault = isComputed(check) ? null : faultOfBounds(check.entries());
        if (fault != null) {
          call.refuse(check.path(), fault);
        }
      }
    }
  }

  private static boolean isComputed(Argument argument) {
    return argument.value().isUnknown();
  }

  /** The query is built in the constructor, from nothing when there are no checks. */
  private static void refuseUnbuilt(Call call, Argument checks) {
    if (checks.value() instanceof Value.Text) {
      call.refuse(
          checks.path(),
          quote(checks.name()) + " is read before the task runs; write the object out");
    }
    ValueConstraints.notEmpty(call, checks, List.of());
  }

  private static @Nullable String faultOfBounds(Map<String, Argument> given) {
    List<String> lower = LOWER.stream().filter(given::containsKey).toList();
    List<String> upper = UPPER.stream().filter(given::containsKey).toList();
    boolean bounded = !lower.isEmpty() || !upper.isEmpty();
    if (bounded == given.containsKey("equal_to")) {
      return bounded
          ? "equal_to cannot go with a bound; keep one of them"
          : "the check has no condition; add equal_to, greater_than, geq_to, less_than or leq_to";
    }
    if (lower.size() > 1 || upper.size() > 1) {
      return String.join(" and ", lower.size() > 1 ? lower : upper)
          + " exclude each other; keep one";
    }
    Double from = lower.isEmpty() ? null : Literals.number(given.get(lower.get(0)));
    Double to = upper.isEmpty() ? null : Literals.number(given.get(upper.get(0)));
    boolean closed = lower.contains("geq_to") && upper.contains("leq_to");
    return from != null && to != null && (closed ? from > to : from >= to)
        ? "no value lies between " + lower.get(0) + " and " + upper.get(0) + "; widen the range"
        : null;
  }
}
