package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.runtime.airflow.AirflowRequest;
import io.autoair.runtime.airflow.AirflowSession;
import org.jspecify.annotations.Nullable;

/** Airflow's lists of named things. */
enum Inventory {
  CONNECTIONS("connections", "connection_id", "connection_id_pattern"),
  VARIABLES("variables", "key", "variable_key_pattern"),
  POOLS("pools", "name", "pool_name_pattern");

  private static final int MOST = 2_000;

  private final String collection;
  private final String nameField;
  private final String filter;

  Inventory(String collection, String nameField, String filter) {
    this.collection = collection;
    this.nameField = nameField;
    this.filter = filter;
  }

  String name(JsonNode member) {
    return member.path(nameField).asText();
  }

  AirflowSession.Slice list(AirflowSession session, @Nullable String query, int offset, int count) {
    return session.list(
        AirflowRequest.get(collection).with("order_by", nameField).with(filter, query),
        collection,
        offset,
        count);
  }

  /** All members, unless there are thousands. */
  AirflowSession.Slice all(AirflowSession session) {
    return list(session, null, 0, MOST);
  }

  @Override
  public String toString() {
    return collection;
  }
}
