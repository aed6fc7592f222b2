package io.autoair.runtime.http;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.autoair.operations.Feature;
import io.autoair.operations.Mandate;
import io.autoair.operations.dispatch.Policy;
import io.autoair.runtime.Product;
import io.autoair.runtime.mcp.McpEndpoint;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code GET /api/meta}.
 *
 * @param rateLimit calls a minute for each caller; 0 for no limit
 */
public record Meta(
    String name,
    String version,
    Service service,
    Map<String, Boolean> features,
    boolean allowWrites,
    int rateLimit,
    List<String> mcpProtocolVersions,
    @Nullable String mcpUnavailableReason) {

  /** Which part of AutoAir answers. */
  public enum Service {
    @JsonProperty("all")
    ALL,
    @JsonProperty("main")
    MAIN,
    @JsonProperty("ai")
    AI
  }

  static Meta of(Policy policy, Entrance entrance) {
    Map<String, Boolean> features = new LinkedHashMap<>();
    for (Feature feature : Feature.values()) {
      features.put(feature.id(), policy.features().contains(feature));
    }
    return new Meta(
        Product.NAME,
        Product.VERSION,
        entrance
            .split()
            .map(split -> split.isMain() ? Service.MAIN : Service.AI)
            .orElse(Service.ALL),
        features,
        policy.allowWrites(),
        entrance.callsPerMinute(),
        McpEndpoint.PROTOCOL_VERSIONS,
        policy.features().contains(Feature.MCP) ? null : Feature.MCP.key() + " is false");
  }

  /** The terms for a caller who came to the AI service with a token of this server's. */
  public Mandate toMandate() {
    Set<Feature> on = EnumSet.allOf(Feature.class);
    on.removeIf(feature -> !features.getOrDefault(feature.id(), false));
    return new Mandate(new Policy(on, allowWrites), rateLimit, null);
  }
}
