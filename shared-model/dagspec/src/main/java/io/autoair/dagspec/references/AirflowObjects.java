package io.autoair.dagspec.references;

import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.jinja.Reference;
import io.autoair.dagspec.jinja.Template;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds what a DAG names literally, and cannot do without: each name once, at its first use. */
public final class AirflowObjects {
  private static final String LITERAL = "\\s*+[\"']([\\w.-]++)[\"']\\s*+";
  private static final Pattern VARIABLE_CALL =
      Pattern.compile(
          "\\bVariable\\.get\\(" + LITERAL + "(?:,\\s*+deserialize_json=\\w++\\s*+)?\\)");
  private static final Pattern CONNECTION_CALL =
      Pattern.compile(
          "(?:\\bget_connection\\(|\\bConnection\\.get\\(|conn_id=)" + LITERAL + "[,)]");

  private final Map<String, AirflowObject> found = new LinkedHashMap<>();

  private AirflowObjects() {}

  public static List<AirflowObject> of(Dag dag) {
    AirflowObjects objects = new AirflowObjects();
    dag.walk(objects::value);
    for (Node node : dag.nodes()) {
      Argument pool = node.effective("pool");
      if (pool != null && pool.value() instanceof Value.Text name) {
        objects.add(AirflowObject.Kind.POOL, name.value(), pool.path());
      }
      if (node.function() != null) {
        objects.python(node.function().source(), node.path().child("code"));
      }
    }
    dag.files()
        .forEach((name, text) -> objects.jinja(text, SpecPath.ROOT.child("files").child(name)));
    return List.copyOf(objects.found.values());
  }

  private void value(Value value, SpecPath path) {
    if (value instanceof Value.Function function) {
      python(function.code().source(), path);
    } else if (value instanceof Value.Text text) {
      if (Template.hasJinja(text.value())) {
        jinja(text.value(), path);
      } else if (path.key().endsWith("conn_id")) {
        add(AirflowObject.Kind.CONNECTION, text.value(), path);
      }
    }
  }

  private void jinja(String text, SpecPath path) {
    for (Reference reference : Template.read(text).references()) {
      String root = reference.variable().text();
      int link = root.equals("var") ? 2 : root.equals("conn") ? 1 : -1;
      if (link > 0 && link < reference.chain().size()) {
        String name = reference.chain().get(link).text();
        // get() takes a default.
        if (!name.equals("get")) {
          add(link == 2 ? AirflowObject.Kind.VARIABLE : AirflowObject.Kind.CONNECTION, name, path);
        }
      }
    }
  }

  private void python(String source, SpecPath path) {
    VARIABLE_CALL
        .matcher(source)
        .results()
        .forEach(call -> add(AirflowObject.Kind.VARIABLE, call.group(1), path));
    CONNECTION_CALL
        .matcher(source)
        .results()
        .forEach(call -> add(AirflowObject.Kind.CONNECTION, call.group(1), path));
  }

  private void add(AirflowObject.Kind kind, String name, SpecPath path) {
    if (!name.isEmpty()) {
      found.putIfAbsent(kind + " " + name, new AirflowObject(kind, name, path));
    }
  }
}
