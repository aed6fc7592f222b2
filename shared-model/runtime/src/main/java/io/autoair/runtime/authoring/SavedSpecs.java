package io.autoair.runtime.authoring;

import io.autoair.operations.Caller;

/** The way to saved DAGs, wherever their owner runs. */
public interface SavedSpecs {
  /** What a caller without {@code spec:read} is refused. */
  String READING = "reading a saved DAG";

  /** Refuses an unknown id, and a caller who may not read the DAG. */
  SourcedSpec read(Caller caller, String dagId);
}
