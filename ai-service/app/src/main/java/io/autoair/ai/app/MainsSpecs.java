package io.autoair.ai.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Caller;
import io.autoair.operations.Permission;
import io.autoair.operations.dags.GetDagSpec;
import io.autoair.operations.dispatch.Calls;
import io.autoair.runtime.authoring.SavedSpecs;
import io.autoair.runtime.authoring.SourcedSpec;
import java.util.Objects;
import java.util.function.Supplier;

/** Saved DAGs, for the tools that run here and take a {@code dag_id}. */
record MainsSpecs(Supplier<Calls> calls) implements SavedSpecs {

  @Override
  public SourcedSpec read(Caller caller, String dagId) {
    caller.require(Permission.SPEC_READ, READING);
    GetDagSpec.Output saved =
        calls.get().call(caller, GetDagSpec.OPERATION, GetDagSpec.Input.whole(dagId));
    return new SourcedSpec(
        (ObjectNode) Objects.requireNonNull(saved.spec()),
        new SourcedSpec.Origin(dagId, saved.etag()));
  }
}
