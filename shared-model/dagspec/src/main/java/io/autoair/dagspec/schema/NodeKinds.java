package io.autoair.dagspec.schema;

import io.autoair.dagspec.model.NodeKind;
import java.util.List;

/** The kinds of node, each with an example that is valid as it stands, given its template. */
public final class NodeKinds {
  /** {@code example} is YAML: one or more items for {@code nodes}. */
  public record Kind(String kind, String description, List<String> keys, String example) {}

  private NodeKinds() {}

  public static List<Kind> all() {
    return List.of(
        kind(
            NodeKind.OPERATOR,
            "A task made by an operator or sensor class; the default kind. args are the class's own"
                + " arguments. expand maps it over lists or over a task's {$output: id}.",
            """
            - id: greet
              operator: BashOperator
              args: {bash_command: "echo {{ run_id }}", execution_timeout: 5m}
            """),
        kind(
            NodeKind.PYTHON,
            "A TaskFlow task. code is one function, inputs are the arguments of its call, and args"
                + " are the decorator's. decorator picks branch, short_circuit, sensor, bash,"
                + " virtualenv and others.",
            """
            - id: numbers
              kind: python
              code: |
                def numbers():
                    return [1, 2, 3]
            - id: scale
              kind: python
              code: |
                def scale(number, factor):
                    return number * factor
              inputs: {factor: 10}
              expand: {number: {$output: numbers}}
            """),
        kind(
            NodeKind.GROUP,
            "A task group. Members name it in their group key, and get its id as a prefix. With"
                + " expand the whole group is mapped, and members read an item with {$input: name}.",
            """
            - id: per_region
              kind: group
              expand: {region: [north, south]}
            - id: show
              kind: python
              group: per_region
              code: |
                def show(region):
                    print(region)
              inputs: {region: {$input: region}}
            """),
        new Kind(
            "template",
            "A task made from one of list_operator_templates, such as a refresh_table with the input table. args are"
                + " the template's inputs, and those of its operator's arguments that it does not lock. version is the newest when absent, and is pinned on save.",
            List.copyOf(Vocabulary.templateKeys()),
            """
            - id: refresh
              kind: template
              template: refresh_table
              args: {table: orders, retries: 2}
            """),
        kind(
            NodeKind.CODE,
            "Python statements kept as written inside the DAG, such as a loop that makes tasks. They"
                + " run whenever Airflow parses the file. dag, other nodes' ids and catalog classes"
                + " are in scope.",
            """
            - id: copies
              kind: code
              code: |
                for table in ("orders", "customers"):
                    BashOperator(task_id=f"copy_{table}", bash_command=f"echo {table}")
            """));
  }

  private static Kind kind(NodeKind kind, String description, String example) {
    return new Kind(kind.toString(), description, List.copyOf(Vocabulary.keysOf(kind)), example);
  }
}
