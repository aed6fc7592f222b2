package io.autoair.operations.dags;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.Route;
import io.autoair.operations.specs.SpecInput;
import org.jspecify.annotations.Nullable;

/**
 * The {@code save_dag_spec} tool. A call that goes live also needs {@code deploy}, and {@code
 * code:raw} for new or changed code that runs when Airflow parses the file.
 */
public interface SaveDagSpec {
  record Input(
      @Doc(SPEC) @Nullable JsonNode spec,
      @Doc(DAG_ID) @Nullable String dagId,
      @Doc(DRAFT) @Nullable String draft,
      @Doc("With dag_id: roll back to, or promote, this one from get_dag_history")
          @Nullable Integer version,
      @Doc(CONFIRM) boolean confirm,
      @Doc(BASE_ETAG) @Nullable String baseEtag,
      @Nullable String environment,
      @Doc(MESSAGE) @Nullable String message)
      implements SpecInput, WriteInput {}

  Operation<Input, WriteResult> OPERATION =
      Operation.of("save_dag_spec", Input.class, WriteResult.class)
          .description(
              "Validates a DAG and deploys it for Airflow to load. Use it first without confirm, to"
                  + " see the diff; then with confirm=true and, to replace a saved DAG, base_etag."
                  + " It may open a pull request, or wait for approval.")
          .permissions(Permission.SPEC_WRITE)
          .features(Feature.DEPLOY)
          .hints(Hint.DESTRUCTIVE, Hint.IDEMPOTENT)
          .profiles(Profile.AUTHOR)
          .owner(Owner.MAIN);

  Operation<Input, WriteResult> OVERWRITE =
      Operation.of("overwrite_dag", Input.class, WriteResult.class)
          .description("Saves a DAG even though its files were changed outside AutoAir.")
          .permissions(Permission.SPEC_WRITE, Permission.DEPLOY_OVERWRITE_EJECTED)
          .features(Feature.DEPLOY)
          .hints(Hint.DESTRUCTIVE, Hint.IDEMPOTENT)
          .route(Route.Method.POST, "/api/dags/overwrite")
          .owner(Owner.MAIN);
}
