package io.autoair.operations.dags;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import org.jspecify.annotations.Nullable;

/** The {@code delete_dag_spec} tool. A confirmed call also needs {@code deploy}. */
public interface DeleteDagSpec {
  record Input(
      String dagId,
      @Doc(WriteResult.CONFIRM) boolean confirm,
      @Doc(WriteResult.BASE_ETAG) @Nullable String baseEtag) {}

  Operation<Input, WriteResult> OPERATION =
      Operation.of("delete_dag_spec", Input.class, WriteResult.class)
          .description(
              "Removes a saved DAG's files; Airflow keeps its past runs. Use it first without"
                  + " confirm, then with confirm=true and base_etag.")
          .permissions(Permission.SPEC_DELETE)
          .features(Feature.DEPLOY)
          .hints(Hint.DESTRUCTIVE, Hint.IDEMPOTENT)
          .profiles(Profile.AUTHOR)
          .owner(Owner.MAIN);
}
