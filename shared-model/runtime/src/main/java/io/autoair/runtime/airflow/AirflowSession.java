package io.autoair.runtime.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Credentials;
import io.autoair.runtime.airflow.AirflowFailure.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Airflow as one caller sees it. */
public record AirflowSession(AirflowClient client, @Nullable Credentials credentials) {
  private static final int PAGE = 100;

  /** Some of a collection's {@code total} members. */
  public record Slice(List<JsonNode> items, int total) {}

  public JsonNode call(AirflowRequest request) {
    return client.call(credentials, request);
  }

  /** Empty when Airflow has no such thing, or fails the call for one of {@code tolerated}. */
  public Optional<JsonNode> find(AirflowRequest request, Reason... tolerated) {
    try {
      return Optional.of(call(request));
    } catch (AirflowFailure failure) {
      if (failure.reason() == Reason.NOT_FOUND || List.of(tolerated).contains(failure.reason())) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /**
   * Up to {@code count} members of the collection {@code name}, from {@code offset} on. Airflow
   * caps a page whatever is asked for, so the first page tells the size of the others.
   */
  public Slice list(AirflowRequest request, String name, int offset, int count) {
    Slice first = page(request, name, offset, Math.min(count, PAGE));
    int step = first.items().size();
    int end = (int) Math.min(first.total(), (long) offset + count);
    List<Integer> offsets = new ArrayList<>();
    for (int next = offset + step; step > 0 && next < end; next += step) {
      offsets.add(next);
    }
    List<JsonNode> items = new ArrayList<>(first.items());
    Pending.each(offsets, next -> page(request, name, next, Math.min(step, end - next)))
        .forEach(page -> items.addAll(page.items()));
    return new Slice(items, first.total());
  }

  private Slice page(AirflowRequest request, String name, int offset, int limit) {
    JsonNode page = call(request.with("limit", limit).with("offset", offset));
    if (!page.path(name).isArray()) {
      throw client.failures().notTheApi("JSON with no '" + name + "'");
    }
    List<JsonNode> items = page.path(name).valueStream().limit(limit).toList();
    return new Slice(items, page.path("total_entries").asInt(offset + items.size()));
  }
}
