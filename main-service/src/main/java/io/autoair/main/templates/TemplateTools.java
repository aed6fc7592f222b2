package io.autoair.main.templates;

import io.autoair.dagspec.validation.Validator;
import io.autoair.operations.Caller;
import io.autoair.operations.Page;
import io.autoair.operations.Permission;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.templates.DeleteOperatorTemplate;
import io.autoair.operations.templates.GetOperatorTemplate;
import io.autoair.operations.templates.ListOperatorTemplates;
import io.autoair.operations.templates.SaveOperatorTemplate;
import io.autoair.runtime.search.Topic;
import io.autoair.runtime.search.TopicSource;
import io.autoair.runtime.store.DocumentStore;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads templates, for tools, resources and searches, and binds the tools that write them. */
public final class TemplateTools implements TopicSource {
  private static final int DEFAULT_LIMIT = 50;
  private static final int REVISIONS = 20;

  private final Templates templates;
  private final Publishing publishing;
  private final boolean offered;

  /** {@code offered} is {@code features.templates}. */
  public TemplateTools(
      DocumentStore store,
      Supplier<Validator> validator,
      TemplateUses uses,
      Clock clock,
      boolean offered) {
    this.templates = new Templates(store);
    this.publishing = new Publishing(templates, validator, uses, clock);
    this.offered = offered;
  }

  public void bind(Handlers handlers) {
    handlers
        .bind(ListOperatorTemplates.OPERATION, (caller, input) -> list(input))
        .bind(
            ListOperatorTemplates.RESOURCE,
            (caller, none) -> list(new ListOperatorTemplates.Input(null, null)))
        .bind(GetOperatorTemplate.OPERATION, (caller, input) -> get(input.id(), input.version()))
        .bind(GetOperatorTemplate.RESOURCE, (caller, id) -> get(id, null))
        .bind(SaveOperatorTemplate.OPERATION, publishing::save)
        .bind(DeleteOperatorTemplate.OPERATION, publishing::delete);
  }

  @Override
  public Permission permission() {
    return Permission.SPEC_READ;
  }

  @Override
  public List<Topic> topics(Caller caller) {
    try {
      return offered ? templates.listed().stream().map(TemplateTools::topic).toList() : List.of();
    } catch (Refusal noStore) {
      return List.of(); // Operators and guides can still be searched.
    }
  }

  private static Topic topic(ListOperatorTemplates.Item item) {
    return new Topic(
        "template",
        item.id(),
        item.description().isEmpty()
            ? "A template for " + item.operator() + "."
            : item.description(),
        GetOperatorTemplate.OPERATION.name(),
        item.operator(),
        String.join(" ", item.inputs()));
  }

  private Page<ListOperatorTemplates.Item> list(ListOperatorTemplates.Input input) {
    return Page.of(templates.listed(), input, DEFAULT_LIMIT);
  }

  private GetOperatorTemplate.Output get(String id, @Nullable Integer wanted) {
    Head head = templates.require(id);
    int newest = head.versions().size();
    int version = Objects.requireNonNullElse(wanted, newest);
    if (version < 1 || version > newest) {
      throw new Refusal(
          Refusal.Kind.NOT_FOUND,
          "the template '" + id + "' has no version " + version,
          "choose one from 1 to " + newest);
    }
    return new GetOperatorTemplate.Output(
        id,
        version,
        templates.definition(head.at(version)),
        head.etag(),
        head.deleted(),
        IntStream.iterate(version, each -> each > 0, each -> each - 1)
            .limit(REVISIONS)
            .mapToObj(each -> head.at(each).revision())
            .toList());
  }
}
