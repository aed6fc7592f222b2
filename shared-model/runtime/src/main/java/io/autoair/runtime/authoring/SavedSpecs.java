package io.autoair.runtime.authoring;

import io.autoair.operations.Caller;

/** The way to saved DAGs, wherever their owner runs. */
public interface SavedSpecs {
  /** Refuses an unknown id, and a caller who may not read the DAG. */
  SourcedSpec read(Caller caller, String dagId);
}
