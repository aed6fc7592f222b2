package io.autoair.dagspec.rules.operators;

import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.PackagedText;
import io.autoair.dagspec.catalog.Parameter;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The table of constraints. */
final class Constraints {
  /** A row. */
  record Row(
      String className,
      Constraint constraint,
      String argument,
      List<String> operands,
      boolean needsArgument) {
    void check(Call call) {
      Argument given = call.get(argument);
      if (given != null) {
        constraint.check(call, given, operands);
      } else if (!needsArgument) {
        SpecPath path = call.path().child("args").child(argument);
        constraint.check(call, new Argument(argument, new Value.None(), path), operands);
      }
    }
  }

  /** The kinds that also have something to say about an argument that is left out. */
  private static final Set<String> ABOUT_ABSENCE = Set.of("either", "states", "reserved-param");

  static final List<Row> ROWS =
      PackagedText.of(Constraints.class, "constraints.tsv")
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> row(List.of(line.split("\t", -1))))
          .toList();

  private Constraints() {}

  /** The rows that hold for a class. A subclass that redeclares an argument gives it new rules. */
  static List<Row> of(CatalogClass type) {
    boolean airflows = type.path().startsWith("airflow.");
    Set<String> lineage = new HashSet<>(List.of(type.name()));
    type.bases().forEach(base -> lineage.add(base.substring(base.lastIndexOf('.') + 1)));
    return ROWS.stream()
        .filter(row -> lineage.contains(row.className()))
        .filter(row -> airflows || inherits(type, row.argument()))
        .toList();
  }

  private static boolean inherits(CatalogClass type, String argument) {
    Parameter parameter = type.parameters().get(argument);
    return parameter != null
        && type.bases().stream()
            .anyMatch(
                base -> base.startsWith("airflow.") && base.endsWith("." + parameter.declaredBy()));
  }

  private static Row row(List<String> cells) {
    String kind = cells.get(1);
    return new Row(
        cells.get(0),
        kind(kind),
        cells.get(2),
        cells.subList(3, cells.size()),
        !ABOUT_ABSENCE.contains(kind));
  }

  private static Constraint kind(String name) {
    return switch (name) {
      case "at-least" -> ValueConstraints::atLeast;
      case "not-empty" -> ValueConstraints::notEmpty;
      case "no-repeats" -> ValueConstraints::noRepeats;
      case "without" -> ValueConstraints::without;
      case "reserved-key" -> ValueConstraints::reservedKey;
      case "reserved-param" -> ValueConstraints::reservedParam;
      case "unsupported" -> ValueConstraints::unsupported;
      case "json-text" -> ValueConstraints::jsonText;
      case "plain-json" -> ValueConstraints::plainJson;
      case "date-text" -> ValueConstraints::dateText;
      case "fails-on-output" -> EarlyReads::fails;
      case "names-dag" -> EarlyReads::namesDag;
      case "loses-output" -> EarlyReads::loses;
      case "not-both" -> Combinations::notBoth;
      case "either" -> Combinations::either;
      case "literal-when" -> Combinations::literalWhen;
      case "python-3" -> Combinations::python3;
      case "among" -> Options::among;
      case "among-unless" -> Options::amongUnless;
      case "offered" -> Options::offered;
      case "single" -> Options::single;
      case "single-unless" -> Options::singleUnless;
      case "follows-task" -> FollowedIds::tasks;
      case "follows-task-or-group" -> FollowedIds::tasksOrGroups;
      case "follows-option" -> FollowedIds::options;
      case "states" -> ExternalStates::check;
      case "column-checks" -> SqlChecks::columns;
      case "table-checks" -> SqlChecks::table;
      case "portable-function" -> Callables::portable;
      case "empty-function" -> Callables::empty;
      case "async-callable" -> Callables::awaitable;
      case "label" -> AssetNames::label;
      case "asset-name" -> AssetNames::name;
      case "asset-uri" -> AssetNames::uri;
      case "resources" -> Installation::resources;
      case "executor" -> Installation::executor;
      case "weight-strategy" -> Installation::weightStrategy;
      case "connects-when" -> Installation::connectsWhen;
      case "reads-file-unless" -> Installation::readsFileUnless;
      default -> throw new IllegalStateException("no constraint is named " + name);
    };
  }
}
