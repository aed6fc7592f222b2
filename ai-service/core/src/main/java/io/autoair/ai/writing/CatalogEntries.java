package io.autoair.ai.writing;

import io.autoair.operations.Caller;
import io.autoair.operations.Refusal;
import io.autoair.operations.catalog.GetOperatorSchema;
import io.autoair.operations.catalog.SearchKnowledge;
import io.autoair.operations.dispatch.Calls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The part of the catalog that bears on one request, through the catalog's own tools. */
final class CatalogEntries {
  private static final int CLAUSES = 12;
  private static final int HITS_EACH = 3;
  private static final int ENTRIES = 14;
  private static final int LONGEST_QUERY = 500;

  private final Calls calls;
  private final Caller caller;
  private final Set<String> found = new LinkedHashSet<>();

  /**
   * A request has several steps, so each clause is searched for, and each one's best come first.
   */
  CatalogEntries(Calls calls, Caller caller, String request) {
    this.calls = calls;
    this.caller = caller;
    List<List<String>> hits =
        Arrays.stream(request.split("[.,;:]\\s|\\n|\\bthen\\b"))
            .filter(clause -> !clause.isBlank())
            .limit(CLAUSES)
            .map(this::search)
            .toList();
    for (int rank = 0; rank < HITS_EACH; rank++) {
      for (List<String> names : hits) {
        names.stream().skip(rank).findFirst().ifPresent(found::add);
      }
    }
  }

  /** The entries of the classes that a spec uses, then of those that the search found. */
  String describe(List<String> used) {
    Set<String> names = new LinkedHashSet<>(used);
    names.addAll(found);
    Set<String> entries = new LinkedHashSet<>();
    for (String name : names.stream().limit(ENTRIES).toList()) {
      try {
        entries.add(
            entry(
                calls.call(
                    caller,
                    GetOperatorSchema.OPERATION,
                    new GetOperatorSchema.Input(name, false))));
      } catch (Refusal notInTheCatalog) {
        // The spec's finding about that name says more.
      }
    }
    return String.join("\n", entries);
  }

  private List<String> search(String clause) {
    var query =
        new SearchKnowledge.Input(StringUtils.left(clause.strip(), LONGEST_QUERY), null, null);
    return calls.call(caller, SearchKnowledge.OPERATION, query).items().stream()
        .filter(hit -> hit.readWith().equals(GetOperatorSchema.OPERATION.name()))
        .map(SearchKnowledge.Hit::name)
        .toList();
  }

  /** Without defaults, where a company's own class may keep a credential. */
  private static String entry(GetOperatorSchema.Output type) {
    return type.name()
        + ": "
        + StringUtils.defaultString(type.summary())
        + " "
        + type.usage()
        + "\n  Arguments: "
        + type.parameters().stream()
            .map(CatalogEntries::argument)
            .collect(Collectors.joining(", "));
  }

  private static String argument(GetOperatorSchema.Argument argument) {
    List<String> facts = new ArrayList<>(List.of(argument.type()));
    if (argument.required()) {
      facts.add("required");
    }
    if (argument.templated()) {
      facts.add("templated");
    }
    return argument.name() + " (" + String.join("; ", facts) + ")";
  }
}
