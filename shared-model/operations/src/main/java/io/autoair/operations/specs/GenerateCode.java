package io.autoair.operations.specs;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code generate_code} tool. */
public interface GenerateCode {
  record Input(
      @Doc(SPEC) @Nullable JsonNode spec,
      @Doc(DAG_ID) @Nullable String dagId,
      @Doc(DRAFT) @Nullable String draft,
      @Doc("Applies the spec's patch of this name") @Nullable String environment,
      @Doc("Characters to skip") @Nullable Integer offset,
      @Doc("Most characters to return; 0 for the whole file") @Nullable Integer limit)
      implements SpecInput, Paged {}

  record Output(
      boolean valid,
      @Doc("Absent for an invalid spec") @Nullable String code,
      @Doc("Why the spec is invalid") List<Finding> findings,
      @Doc("Characters in the whole file") int total,
      @Nullable Integer nextOffset,
      @Nullable String note) {}

  Operation<Input, Output> OPERATION =
      Operation.of("generate_code", Input.class, Output.class)
          .description(
              "Returns the Airflow 3 Python file for a valid spec, exactly as save_dag_spec would"
                  + " write it. Use it to read the code, or to deploy it yourself.")
          .permissions(Permission.BUILDER_USE)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.AUTHOR)
          .owner(Owner.ANY);
}
