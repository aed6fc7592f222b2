package io.autoair.main.templates;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.reading.UnreadableSpecException;
import io.autoair.dagspec.templates.Trial;
import io.autoair.dagspec.validation.Validator;
import io.autoair.main.deploy.Content;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.TextPage;
import io.autoair.operations.dags.WriteResult.Status;
import io.autoair.operations.templates.DeleteOperatorTemplate;
import io.autoair.operations.templates.GetOperatorTemplate.Revision;
import io.autoair.operations.templates.ListOperatorTemplates;
import io.autoair.operations.templates.SaveOperatorTemplate;
import io.autoair.operations.templates.TemplateResult;
import io.autoair.runtime.authoring.FindingsPage;
import io.autoair.runtime.authoring.SpecInputs;
import io.autoair.runtime.authoring.SpecJson;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Saves and deletes templates. A dry run makes the same decision as a confirmed call. */
record Publishing(
    Templates templates, Supplier<Validator> validator, TemplateUses uses, Clock clock) {
  private static final int DESCRIPTION_CHARACTERS = 200;
  private static final int MESSAGE_CHARACTERS = 500;
  private static final int USES_SHOWN = 50;
  private static final String STALE =
      "if_match is not the current etag. Read the template again with get_operator_template, and pass its etag.";

  /** What every answer to one call has. */
  private record Answers(String id, List<Finding> findings, List<TemplateResult.Use> uses) {
    TemplateResult of(Status status, Optional<Head> head, @Nullable String note) {
      return new TemplateResult(
          status,
          id,
          head.map(found -> found.versions().size()).orElse(null),
          head.map(Head::etag).orElse(null),
          findings,
          uses,
          note);
    }
  }

  TemplateResult save(Caller caller, SaveOperatorTemplate.Input input) {
    String id = input.id();
    Templates.requireId(id);
    String message = SpecInputs.given("message", input.message(), MESSAGE_CHARACTERS).orElse(null);
    ObjectNode given = definition(input.template());
    List<Finding> findings = Trial.check(given, spec -> validator.get().validate(spec).findings());
    Answers answers =
        new Answers(id, FindingsPage.first(findings, TextPage.DEFAULT_LIMIT).findings(), List.of());
    Optional<Head> head = templates.find(id);
    if (findings.stream().anyMatch(finding -> finding.severity() == Severity.ERROR)) {
      return answers.of(
          Status.INVALID,
          head,
          "Nothing was saved: the template has errors. Fix them and call again.");
    }
    String text = SpecJson.compact(given);
    String digest = Content.of(text).sha256();
    Optional<Head> live = head.filter(found -> !found.deleted());
    if (live.filter(found -> found.last().digest().equals(digest)).isPresent()) {
      return answers.of(Status.UNCHANGED, head, null);
    }
    Optional<String> ifMatch = SpecInputs.given(input.ifMatch());
    if (isStale(ifMatch, head) || (input.confirm() && live.isPresent() && ifMatch.isEmpty())) {
      return answers.of(
          Status.CONFLICT,
          head,
          head.isPresent() ? STALE : "No template has this id. Leave if_match out to create it.");
    }
    List<Head.Entry> versions = new ArrayList<>(head.map(Head::versions).orElse(List.of()));
    int version = versions.size() + 1;
    if (!input.confirm()) {
      return answers.of(
          Status.DRY_RUN,
          head,
          "To publish version %d, call again with confirm=true%s. Saved DAGs keep the version that they pin."
              .formatted(version, live.isPresent() ? " and current_etag as if_match" : ""));
    }
    templates.add(digest, Json.bind(text, ObjectNode.class));
    String at = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
    versions.add(new Head.Entry(new Revision(version, caller.name(), at, message), digest));
    return write(
        answers, head, new Head(item(id, version, given), versions, false), Status.SAVED, null);
  }

  TemplateResult delete(Caller caller, DeleteOperatorTemplate.Input input) {
    Head found = templates.require(input.id());
    Optional<Head> head = Optional.of(found);
    TemplateUses.Found used = uses.of(caller, input.id());
    Answers answers =
        new Answers(input.id(), List.of(), used.visible().stream().limit(USES_SHOWN).toList());
    if (found.deleted()) {
      return answers.of(Status.UNCHANGED, head, "It is deleted already.");
    }
    if (isStale(SpecInputs.given(input.ifMatch()), head)) {
      return answers.of(Status.CONFLICT, head, STALE);
    }
    int count = used.visible().size() + used.hidden();
    String use =
        count == 0
            ? "No saved DAG or open proposal uses it."
            : "Saved DAGs and open proposals that use it: %d%s. Each keeps working with the version that it pins."
                .formatted(
                    count, used.hidden() == 0 ? "" : ", of which you may not see " + used.hidden());
    boolean held = count > 0 && !input.force();
    if (held || !input.confirm()) {
      return answers.of(
          input.confirm() ? Status.CONFLICT : Status.DRY_RUN,
          head,
          use
              + " To delete it, call again with confirm=true"
              + (count > 0 ? " and force=true." : "."));
    }
    return write(
        answers, head, new Head(found.newest(), found.versions(), true), Status.DELETED, use);
  }

  private TemplateResult write(
      Answers answers, Optional<Head> before, Head after, Status done, @Nullable String note) {
    return templates.replace(before, after)
        ? answers.of(done, Optional.of(after), note)
        : answers.of(Status.CONFLICT, templates.find(answers.id()), STALE);
  }

  private static boolean isStale(Optional<String> ifMatch, Optional<Head> head) {
    return ifMatch.isPresent() && !ifMatch.equals(head.map(Head::etag));
  }

  private static ListOperatorTemplates.Item item(String id, int version, ObjectNode definition) {
    return new ListOperatorTemplates.Item(
        id,
        version,
        definition.path("operator").asText(),
        StringUtils.abbreviate(definition.path("description").asText(""), DESCRIPTION_CHARACTERS),
        definition.path("inputs").propertyStream().map(Map.Entry::getKey).toList());
  }

  private static ObjectNode definition(JsonNode given) {
    try {
      return given instanceof ObjectNode object ? object : SpecReader.read(given.asText()).tree();
    } catch (UnreadableSpecException e) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "template",
          "it cannot be read (" + e.getMessage() + ")",
          "send an object with operator and args, or its JSON or YAML text");
    }
  }
}
