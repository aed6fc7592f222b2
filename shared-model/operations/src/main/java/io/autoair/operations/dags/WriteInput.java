package io.autoair.operations.dags;

import org.jspecify.annotations.Nullable;

/** What a save and a delete both take. */
public interface WriteInput {
  String CONFIRM = "True to act; otherwise a dry run";
  String BASE_ETAG = "The etag that you read, or the dry run's current_etag";
  String MESSAGE = "Why, for history and reviewers";

  boolean confirm();

  @Nullable String baseEtag();

  @Nullable String environment();

  @Nullable String message();
}
