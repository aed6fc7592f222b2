package io.autoair.main.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Severity;
import io.autoair.main.cli.SpecFile.Located;
import io.autoair.operations.Json;
import io.autoair.runtime.Product;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** Findings as SARIF 2.1.0, which forges show beside the lines of a pull request. */
final class Sarif {
  private Sarif() {}

  /** Files under {@code folder} get addresses relative to it, as forges need. */
  static ObjectNode of(List<Located> findings, Path folder) {
    ObjectNode log = Json.MAPPER.createObjectNode().put("version", "2.1.0");
    ObjectNode run = log.putArray("runs").addObject();
    ArrayNode rules =
        run.withObject("/tool/driver")
            .put("name", Product.NAME)
            .put("version", Product.VERSION)
            .putArray("rules");
    findings.stream()
        .map(located -> located.finding().rule())
        .distinct()
        .sorted()
        .forEach(rule -> rules.addObject().put("id", rule));
    ArrayNode results = run.putArray("results");
    for (Located located : findings) {
      Finding finding = located.finding();
      ObjectNode result = results.addObject().put("ruleId", finding.rule());
      result.put(
          "level", finding.severity() == Severity.INFO ? "note" : finding.severity().toString());
      result.putObject("message").put("text", finding.message());
      ObjectNode place = result.putArray("locations").addObject().putObject("physicalLocation");
      URI file = folder.toUri().relativize(folder.resolve(located.file()).toUri());
      place.putObject("artifactLocation").put("uri", file.toASCIIString());
      place
          .putObject("region")
          .put("startLine", located.line())
          .put("startColumn", located.column());
    }
    return log;
  }
}
