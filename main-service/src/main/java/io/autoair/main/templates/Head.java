package io.autoair.main.templates;

import io.autoair.operations.templates.GetOperatorTemplate.Revision;
import io.autoair.operations.templates.ListOperatorTemplates;
import java.util.List;

/**
 * A template's one changing document. Versions are only ever added, also after a deletion, so a
 * number never comes to mean another definition.
 *
 * @param versions oldest first
 */
record Head(ListOperatorTemplates.Item newest, List<Entry> versions, boolean deleted) {
  /** {@code digest} names the definition's document. */
  record Entry(Revision revision, String digest) {}

  Entry at(int version) {
    return versions.get(version - 1);
  }

  Entry last() {
    return at(versions.size());
  }

  String etag() {
    return versions.size() + (deleted ? "-deleted-" : "-") + last().digest().substring(0, 16);
  }
}
