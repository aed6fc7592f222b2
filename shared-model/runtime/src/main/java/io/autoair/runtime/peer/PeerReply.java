package io.autoair.runtime.peer;

import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.vertx.core.buffer.Buffer;

/** The other service's answer. The body is JSON, or empty after a stream of events. */
public record PeerReply(int status, Buffer body) {
  /** The JSON of a success, or else the refusal that the other service made. */
  String json() {
    if (status == 200) {
      return body.toString();
    }
    throw new Refusal(Refusal.Kind.ofStatus(status), error());
  }

  String error() {
    return Json.read("the answer", body.getBytes()).path("error").asText();
  }
}
