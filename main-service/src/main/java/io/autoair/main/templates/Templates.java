package io.autoair.main.templates;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Spelling;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.operations.templates.ListOperatorTemplates;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.JsonDocuments;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/**
 * The stored templates. A definition is written before the head that names it, and never changes.
 */
final class Templates {
  private static final int FORMAT = 1;
  private static final int BATCH = 500;

  /** Lower case alone, so that no two ids differ only in case. */
  private static final Pattern ID = Pattern.compile("[a-z][a-z0-9_-]{0,63}");

  private final JsonDocuments<Head> heads;
  private final JsonDocuments<ObjectNode> definitions;

  Templates(DocumentStore store) {
    heads = new JsonDocuments<>(store, "templates", FORMAT, Head.class);
    definitions = new JsonDocuments<>(store, "template_definitions", FORMAT, ObjectNode.class);
  }

  static void requireId(String id) {
    if (!ID.matcher(id).matches()) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "id",
          Choices.quote(id) + " cannot name a template",
          "use up to 64 lower-case letters, digits, dashes and underscores, starting with a letter");
    }
  }

  Optional<Head> find(String id) {
    return ID.matcher(id).matches() ? heads.get(id) : Optional.empty();
  }

  Head require(String id) {
    return find(id).orElseThrow(() -> unknown(id));
  }

  private Refusal unknown(String id) {
    return new Refusal(
        Refusal.Kind.NOT_FOUND,
        "no template is named " + Choices.quote(id),
        Spelling.nearest(id, listed().stream().map(ListOperatorTemplates.Item::id).toList())
            .map(near -> "did you mean '" + near + "'?")
            .orElse("call list_operator_templates for the names"));
  }

  /** Those that are not deleted, by id. */
  List<ListOperatorTemplates.Item> listed() {
    List<ListOperatorTemplates.Item> items = new ArrayList<>();
    for (String after = ""; ; ) {
      List<Head> batch = heads.query("", after, BATCH);
      batch.stream().filter(head -> !head.deleted()).map(Head::newest).forEach(items::add);
      if (batch.size() < BATCH) {
        return items;
      }
      after = batch.get(BATCH - 1).newest().id();
    }
  }

  ObjectNode definition(Head.Entry entry) {
    return definitions
        .get(entry.digest())
        .orElseThrow(
            () ->
                new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    "the store has lost this version of the template",
                    "publish it again"));
  }

  void add(String digest, ObjectNode definition) {
    definitions.add(digest, definition, null);
  }

  /** False when another writer has changed the head since it was read as {@code before}. */
  boolean replace(Optional<Head> before, Head after) {
    AtomicBoolean won = new AtomicBoolean();
    heads.update(
        after.newest().id(),
        unused -> null,
        stored -> {
          won.set(stored.equals(before));
          return won.get() ? after : stored.orElse(after);
        });
    return won.get();
  }
}
