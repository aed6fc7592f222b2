package io.autoair.operations.dags;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.Route;
import org.jspecify.annotations.Nullable;

/** The {@code delete_dag_spec} tool. A call that goes live also needs {@code deploy}. */
public interface DeleteDagSpec {
  record Input(
      String dagId,
      @Doc(CONFIRM) boolean confirm,
      @Doc(BASE_ETAG) @Nullable String baseEtag,
      @Nullable String environment,
      @Doc(MESSAGE) @Nullable String message)
      implements WriteInput {}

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

  Operation<Input, WriteResult> DISCARD =
      Operation.of("discard_dag", Input.class, WriteResult.class)
          .description("Deletes a DAG even though its files were changed outside AutoAir.")
          .permissions(Permission.SPEC_DELETE, Permission.DEPLOY_OVERWRITE_EJECTED)
          .features(Feature.DEPLOY)
          .hints(Hint.DESTRUCTIVE, Hint.IDEMPOTENT)
          .route(Route.Method.POST, "/api/dags/discard")
          .owner(Owner.MAIN);
}
