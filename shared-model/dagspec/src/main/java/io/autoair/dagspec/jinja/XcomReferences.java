package io.autoair.dagspec.jinja;

import java.util.Comparator;

/** Keeps a template's {@code xcom_pull} calls pointing at a task that is renamed. */
public final class XcomReferences {
  private XcomReferences() {}

  /** Calls that name a DAG stay as they are, and so does a template that does not parse. */
  public static String rename(String template, String oldId, String newId) {
    if (!template.contains("xcom_pull")) {
      return template;
    }
    String escaped = newId.replace("\\", "\\\\").replace("'", "\\'").replace("\"", "\\\"");
    StringBuilder renamed = new StringBuilder();
    int copied = 0;
    for (Word taskId :
        Template.read(template).pulls().stream()
            .filter(pull -> pull.dagId() == null && pull.taskId().text().equals(oldId))
            .map(Template.Pull::taskId)
            .sorted(Comparator.comparingInt(Word::start))
            .toList()) {
      renamed.append(template, copied, taskId.start()).append(escaped);
      copied = taskId.end();
    }
    return renamed.append(template, copied, template.length()).toString();
  }
}
