package io.autoair.system;

import io.autoair.operations.Json;
import java.util.List;
import java.util.Map;

/** What the protocol tests send. */
final class Messages {
  static final Map<String, Object> SPEC =
      Map.of(
          "dag_id",
          "greeting",
          "nodes",
          List.of(
              Map.of(
                  "id",
                  "greet",
                  "operator",
                  "BashOperator",
                  "args",
                  Map.of("bash_command", "echo grüß dich"))));
  static final String INITIALIZE =
      request(
          "start",
          "initialize",
          Map.of(
              "protocolVersion",
              "2025-06-18",
              "capabilities",
              Map.of(),
              "clientInfo",
              Map.of("name", "test", "version", "1")));

  private Messages() {}

  static String request(Object id, String method, Object params) {
    return Json.write(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params));
  }

  static String call(Object id, String tool, Object arguments) {
    return request(id, "tools/call", Map.of("name", tool, "arguments", arguments));
  }

  /** A valid spec, padded to about this size. */
  static Map<String, Object> specOfMegabytes(int megabytes) {
    return Map.of(
        "dag_id", "large", "nodes", SPEC.get("nodes"), "doc_md", "x".repeat(megabytes << 20));
  }

  static String cancellation(Object id) {
    return Json.write(
        Map.of(
            "jsonrpc",
            "2.0",
            "method",
            "notifications/cancelled",
            "params",
            Map.of("requestId", id)));
  }
}
