package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.jinja.Template;
import io.autoair.dagspec.model.Dag;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the checks on a string that Airflow renders, and on the files that it leads to. */
final class Templates {
  /**
   * A file is checked again only where the verdict could differ: for a task with its own params.
   */
  private record Visit(String file, @Nullable SpecPath params, boolean failsTask) {}

  private record Pending(String source, Template template, Scope scope, SpecPath path) {}

  private final Dag dag;
  private final List<TemplateCheck> checks;
  private final Findings findings;
  private final TemplateFiles files;
  private final Set<Visit> visited = new HashSet<>();
  private final Map<String, Template> readFiles = new HashMap<>();
  private final Deque<Pending> pending = new ArrayDeque<>();

  Templates(Dag dag, List<TemplateCheck> checks, Findings findings) {
    this.dag = dag;
    this.checks = checks;
    this.findings = findings;
    files = new TemplateFiles(dag);
  }

  void check(String text, String field, Scope scope, SpecPath path) {
    if (scope.namesFile(text)) {
      if (!follow(text, scope)) {
        findings.add(files.missing(text, field, scope, path));
      }
    } else if (Template.hasJinja(text)) {
      inspect(text, Template.read(text), scope, path);
    }
    while (!pending.isEmpty()) {
      Pending next = pending.remove();
      inspect(next.source(), next.template(), next.scope(), next.path());
    }
  }

  /** Queues the file of this name, and says whether the spec has it. */
  private boolean follow(String name, Scope scope) {
    String file = files.find(name);
    if (file == null) {
      return false;
    }
    String source = dag.files().getOrDefault(file, "");
    Template template = readFiles.computeIfAbsent(file, unread -> Template.read(source));
    SpecPath params = template.error() == null ? scope.ownParams() : null;
    if (visited.add(new Visit(file, params, scope.failsTask()))) {
      pending.add(new Pending(source, template, scope, SpecPath.ROOT.child("files").child(file)));
    }
    return true;
  }

  private void inspect(String source, Template template, Scope scope, SpecPath path) {
    Finding unreadable = Syntax.check(source, template, scope, path);
    if (unreadable != null) {
      findings.add(unreadable);
      return;
    }
    Rendering rendering = new Rendering(source, template, scope);
    for (TemplateCheck check : checks) {
      check.check(rendering);
    }
    for (Template.Use include : template.includes()) {
      if (!follow(
          include.name().text(), scope.including(template.defined(), include.conditional()))) {
        files.reportMissingInclude(rendering, include);
      }
    }
    rendering.addTo(findings, path);
  }
}
