package io.autoair.dagspec.validation;

import io.autoair.dagspec.model.Check;
import java.util.List;

/** The checks of a DAG's own arguments and of how its nodes fit together. */
final class StructureChecks {
  private StructureChecks() {}

  static List<Check> all() {
    return List.of(
        new DagArgumentCheck(),
        new ParamCheck(),
        new OutputCheck(),
        new MappingCheck(),
        new DefinitionOrderCheck(),
        new SetupTeardownCheck(),
        new EmptinessCheck(),
        new ImportClashCheck());
  }
}
