package io.autoair.dagspec.finding;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One mistake or remark.
 *
 * @param path the place in the spec, in patch syntax
 * @param line the line inside the Python or Jinja text at {@code path}, from 1
 * @param fix a patch, when there is one right answer
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Finding(
    String rule,
    Severity severity,
    @Nullable String path,
    @Nullable Integer line,
    @JsonProperty("node_id") @Nullable String nodeId,
    String message,
    @Nullable List<PatchOperation> fix) {

  public Finding onLine(int number) {
    return new Finding(rule, severity, path, number, nodeId, message, fix);
  }
}
