package io.autoair.operations.dags;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What a saved DAG is made from: a spec's nodes, or a whole Python file. */
public enum DocumentType {
  @JsonProperty("spec")
  SPEC,
  @JsonProperty("raw")
  RAW
}
