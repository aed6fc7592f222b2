package io.autoair.operations.dags;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.specs.SpecInput;
import org.jspecify.annotations.Nullable;

/**
 * The {@code save_dag_spec} tool. A confirmed call also needs {@code deploy}, and {@code code:raw}
 * for new or changed code that runs when Airflow parses the file.
 */
public interface SaveDagSpec {
  record Input(
      @Doc(SPEC) @Nullable JsonNode spec,
      @Doc(DAG_ID) @Nullable String dagId,
      @Doc(DRAFT) @Nullable String draft,
      @Doc(WriteResult.CONFIRM) boolean confirm,
      @Doc(WriteResult.BASE_ETAG) @Nullable String baseEtag)
      implements SpecInput {}

  Operation<Input, WriteResult> OPERATION =
      Operation.of("save_dag_spec", Input.class, WriteResult.class)
          .description(
              "Validates a DAG and deploys it for Airflow to load. Use it first without confirm, to"
                  + " see the diff; then with confirm=true and, to replace a saved DAG, base_etag."
                  + " It never overwrites a file that someone else wrote or changed.")
          .permissions(Permission.SPEC_WRITE)
          .features(Feature.DEPLOY)
          .hints(Hint.DESTRUCTIVE, Hint.IDEMPOTENT)
          .profiles(Profile.AUTHOR)
          .owner(Owner.MAIN);
}
