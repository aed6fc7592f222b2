package io.autoair.dagspec.rules.operators;

import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Check;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Mapping;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.NodeKind;
import io.autoair.dagspec.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds every constructor call that a DAG will make, and holds it to its class's constraints. */
final class ConstraintCheck implements Check {
  @Override
  public void check(Dag dag, Findings findings) {
    Pass pass = new Pass(dag, findings);
    pass.apply(
        dag.catalog().dag(), new Call(dag, SpecPath.ROOT, null, dag.arguments()::get, findings));
    for (Node node : dag.nodes()) {
      if (node.isTask()) {
        pass.task(node);
      }
    }
    dag.walk(pass::value);
  }

  private static final class Pass {
    private final Dag dag;
    private final Findings findings;
    private final Map<String, List<Constraints.Row>> rowsByClass = new HashMap<>();

    Pass(Dag dag, Findings findings) {
      this.dag = dag;
      this.findings = findings;
    }

    void value(Value value, SpecPath path) {
      if (value instanceof Value.Asset asset) {
        AssetNames.shortForm(new Call(dag, path, null, name -> null, findings), asset);
      } else if (value instanceof Value.Instance instance && instance.type() != null) {
        apply(instance.type(), new Call(dag, path, null, instance.arguments()::get, findings));
      }
    }

    void task(Node task) {
      Mapping mapping = task.kind() == NodeKind.OPERATOR ? task.mapping() : null;
      if (mapping == null) {
        call(task, name -> null);
        return;
      }
      Argument sets = mapping.expandKwargs();
      if (sets != null) {
        for (Argument set : items(sets)) {
          Map<String, Argument> given = set.entries();
          call(task, set.value().isUnknown() ? name -> open(task, name, set) : given::get);
        }
        return;
      }
      // One argument at a time, since the product of several can be huge.
      for (Argument mapped : mapping.expand().values()) {
        for (Argument item : items(mapped)) {
          call(task, name -> name.equals(item.name()) ? item : unknown(mapping.expand().get(name)));
        }
      }
    }

    private void call(Node task, Function<String, @Nullable Argument> mapped) {
      Function<String, @Nullable Argument> arguments =
          name -> {
            Argument argument = mapped.apply(name);
            if (argument == null && task.function() != null && name.equals("python_callable")) {
              SpecPath code = task.path().child("code");
              return new Argument("code", new Value.Function(task.function()), code);
            }
            return argument != null ? argument : task.effective(name);
          };
      CatalogClass type = task.type() == null ? dag.catalog().baseOperator() : task.type();
      apply(type, new Call(dag, task.path(), task, arguments, findings));
    }

    void apply(CatalogClass type, Call call) {
      for (Constraints.Row row :
          rowsByClass.computeIfAbsent(type.path(), path -> Constraints.of(type))) {
        row.check(call);
      }
    }
  }

  /** Each item of a list; or one unknown item, which still leaves the fixed arguments to check. */
  private static List<Argument> items(Argument mapped) {
    List<Argument> items = new ArrayList<>();
    if (mapped.value() instanceof Value.Items list) {
      for (Value item : list.items()) {
        items.add(new Argument(mapped.name(), item, mapped.path().child(items.size())));
      }
    }
    return items.isEmpty()
        ? List.of(new Argument(mapped.name(), new Value.Broken(), mapped.path()))
        : items;
  }

  private static @Nullable Argument unknown(@Nullable Argument mapped) {
    return mapped == null ? null : new Argument(mapped.name(), new Value.Broken(), mapped.path());
  }

  /** A computed set of keywords may hold any that the task does not fix. */
  private static @Nullable Argument open(Node task, String name, Argument set) {
    return task.effective(name) != null ? null : new Argument(name, new Value.Broken(), set.path());
  }
}
