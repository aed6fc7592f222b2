package io.autoair.benchmarks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Json;
import java.util.Random;

/**
 * Valid specs, each unlike those before it in ids, commands, code and edges, so that no cache can
 * answer for the work. Of ten tasks, five are Bash with Jinja, two Python, two empty and one a
 * sensor; each fifty share a group.
 */
final class Specs {
  private static final int GROUP_SIZE = 50;

  private final Random random = new Random(1);
  private int made;

  ObjectNode next(int tasks) {
    String tag = Integer.toString(made++, 36);
    ObjectNode spec = Json.MAPPER.createObjectNode();
    spec.put("dag_id", "load_" + tag).put("schedule", random.nextInt(60) + " 6 * * *");
    spec.put("timezone", "Europe/Berlin").put("start_date", "2026-01-01");
    spec.putObject("default_args").put("owner", "data").put("retries", 2).put("retry_delay", "5m");
    spec.putObject("params").put("region", "eu");
    ArrayNode nodes = spec.putArray("nodes");
    for (int task = 0; task < tasks; task++) {
      String group = "stage_" + task / GROUP_SIZE;
      if (task % GROUP_SIZE == 0) {
        nodes.addObject().put("id", group).put("kind", "group");
      }
      String id = id(tag, task);
      ObjectNode node = nodes.addObject().put("id", id).put("group", group);
      fill(node, id, task);
      if (task > 0) {
        node.putArray("after").add(id(tag, task - 1 - random.nextInt(Math.min(task, 20))));
      }
    }
    return spec;
  }

  private static String id(String tag, int task) {
    return "step_" + tag + "_" + task;
  }

  private void fill(ObjectNode node, String id, int task) {
    int number = random.nextInt(1_000_000);
    switch (task % 10) {
      case 0, 5 -> node.put("operator", "EmptyOperator");
      case 2, 7 ->
          node.put("kind", "python")
              .put(
                  "code",
                  "def "
                      + id
                      + "():\n    rows = [n * 2 for n in range("
                      + number
                      + ")]\n    return len(rows)\n");
      case 4 ->
          node.put("operator", "FileSensor")
              .putObject("args")
              .put("filepath", "/data/{{ ds }}/part-" + number + ".csv")
              .put("poke_interval", 60)
              .put("mode", "reschedule");
      default ->
          node.put("operator", "BashOperator")
              .putObject("args")
              .put(
                  "bash_command",
                  "load --day {{ ds }} --region {{ params.region }} --part " + number)
              .put("execution_timeout", "30m");
    }
  }
}
