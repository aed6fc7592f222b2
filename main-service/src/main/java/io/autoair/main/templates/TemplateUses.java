package io.autoair.main.templates;

import io.autoair.operations.Caller;
import io.autoair.operations.templates.TemplateResult;
import java.util.List;
import java.util.stream.Stream;

/** Finds the saved DAGs and the open proposals that use a template. */
public interface TemplateUses {
  /** {@code hidden} counts the uses in DAGs that the caller may not see. */
  record Found(List<TemplateResult.Use> visible, int hidden) {
    public static final Found NONE = new Found(List.of(), 0);

    public static Found outOf(int total, List<TemplateResult.Use> visible) {
      return new Found(visible, total - visible.size());
    }

    public Found plus(Found other) {
      return new Found(
          Stream.concat(visible.stream(), other.visible.stream()).toList(), hidden + other.hidden);
    }
  }

  Found of(Caller caller, String templateId);

  default TemplateUses and(TemplateUses other) {
    return (caller, id) -> of(caller, id).plus(other.of(caller, id));
  }
}
