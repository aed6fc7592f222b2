package io.autoair.operations.dags;

import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import org.jspecify.annotations.Nullable;

/** The {@code get_dag_code} tool. */
public interface GetDagCode {
  record Input(
      String dagId,
      @Doc("From get_dag_history") @Nullable Integer version,
      @Nullable String environment,
      @Doc("Characters to skip") @Nullable Integer offset,
      @Doc("Most characters to return; 0 for the whole file") @Nullable Integer limit)
      implements Paged {}

  record Output(
      String dagId,
      @Doc("The file in the target") String path,
      String code,
      String etag,
      DocumentType documentType,
      @Doc("Characters in the whole file") int total,
      @Nullable Integer nextOffset,
      @Nullable String note) {}

  Operation<Input, Output> OPERATION =
      Operation.of("get_dag_code", Input.class, Output.class)
          .description(
              "Reads a saved DAG's Python file as it is now. Use it to see what Airflow loads.")
          .permissions(Permission.SPEC_READ)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.OPERATE)
          .owner(Owner.MAIN);
}
