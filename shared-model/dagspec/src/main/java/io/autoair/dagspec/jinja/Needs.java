package io.autoair.dagspec.jinja;

import io.autoair.dagspec.jinja.Operand.Chain;
import io.autoair.dagspec.jinja.Template.Pull;
import io.autoair.dagspec.jinja.Template.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers what a template reads while it is parsed, and tracks the names that it binds. */
final class Needs {
  private final List<Chain> free = new ArrayList<>();
  private final List<Use> filters = new ArrayList<>();
  private final List<Use> tests = new ArrayList<>();
  private final List<Use> includes = new ArrayList<>();
  private final List<Pull> pulls = new ArrayList<>();
  private final Set<String> probed = new HashSet<>();

  /** The names in scope, innermost last, and for each name ever bound how often it is there. */
  private final List<String> scope = new ArrayList<>();

  private final Map<String, Integer> bindings = new HashMap<>();

  /** How many branches, and how many macro bodies, enclose the parser's place. */
  int branches;

  int macros;

  /** Only directly inside an {@code if} does Jinja put off looking for a filter or test. */
  boolean insideIf;

  Chain variable(Word name) {
    Chain chain = new Chain();
    chain.links.add(name);
    chain.conditional = branches > 0;
    chain.inMacro = macros > 0;
    if (bindings.getOrDefault(name.text(), 0) == 0) {
      free.add(chain);
    }
    return chain;
  }

  void bind(String name) {
    scope.add(name);
    bindings.merge(name, 1, Integer::sum);
  }

  int openScope() {
    return scope.size();
  }

  void closeScope(int opened) {
    while (scope.size() > opened) {
      bindings.merge(scope.remove(scope.size() - 1), -1, Integer::sum);
    }
  }

  int variableCount() {
    return free.size();
  }

  /** For {@code a if b}, where the branch comes before the word that makes it one. */
  void makeConditional(int fromVariable, int fromOffset) {
    free.subList(fromVariable, free.size()).forEach(chain -> chain.conditional = true);
    for (List<Use> uses : List.of(filters, tests)) {
      for (int i = uses.size() - 1; i >= 0 && uses.get(i).name().start() >= fromOffset; i--) {
        uses.set(i, new Use(uses.get(i).name(), true));
      }
    }
  }

  /** Notes that the template copes with this operand being undefined. */
  void tolerate(Operand operand) {
    if (operand instanceof Chain chain) {
      chain.tested = true;
      probed.add(chain.toReference().dotted(chain.links.size() - 1));
    }
  }

  /** Notes a look for a key, as in {@code 'table' in params}. */
  void probe(Chain container, int lastLink, Word key) {
    probed.add(container.toReference().dotted(lastLink) + "." + key.text());
  }

  void filter(Word name) {
    filters.add(new Use(name, insideIf && branches > 0));
  }

  void test(Word name) {
    tests.add(new Use(name, insideIf && branches > 0));
  }

  void include(Word file) {
    includes.add(new Use(file, branches > 0));
  }

  void pull(Pull pull) {
    pulls.add(pull);
  }

  Template toTemplate() {
    List<Reference> references = new ArrayList<>(free.size());
    for (Chain chain : free) {
      // A macro runs later than it is written, so it sees names that are bound below it.
      if (!chain.inMacro || !bindings.containsKey(chain.links.get(0).text())) {
        references.add(chain.toReference());
      }
    }
    return new Template(
        null, references, filters, tests, includes, pulls, bindings.keySet(), probed);
  }
}
