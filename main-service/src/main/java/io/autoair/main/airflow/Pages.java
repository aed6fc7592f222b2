package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Page;
import io.autoair.operations.Paged;
import io.autoair.runtime.airflow.AirflowSession;
import java.util.function.BiFunction;

/** Turns a caller's offset and limit into a part of one of Airflow's collections. */
final class Pages {
  private static final int MOST = 10_000;

  private Pages() {}

  static Page<JsonNode> of(
      Paged input, int defaultLimit, BiFunction<Integer, Integer, AirflowSession.Slice> fetch) {
    int offset = Inputs.atLeast(0, "offset", input.offset(), 0);
    int limit = Inputs.atLeast(0, "limit", input.limit(), defaultLimit);
    AirflowSession.Slice slice = fetch.apply(offset, limit == 0 ? MOST : Math.min(limit, MOST));
    int end = offset + slice.items().size();
    return new Page<>(
        slice.items(),
        offset,
        limit,
        end > offset && end < slice.total() ? end : null,
        slice.total());
  }
}
