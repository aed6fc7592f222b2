package io.autoair.runtime.peer;

import io.autoair.operations.CallContext;
import io.autoair.operations.Json;
import io.vertx.core.buffer.Buffer;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a forwarded call's events: its progress becomes the progress of the call here. */
final class Events implements Consumer<Buffer> {
  private static final Pattern EVENT =
      Pattern.compile("event: (?:(progress)|message|error-(\\d{3}))\ndata: ([^\n]*)\n\n");

  private final CallContext call;
  private volatile @Nullable PeerReply last;

  Events(CallContext call) {
    this.call = call;
  }

  @Override
  public void accept(Buffer bytes) {
    Matcher event = EVENT.matcher(bytes.toString());
    if (!event.matches()) {
      return;
    }
    if (event.group(1) != null) {
      call.report(Json.read("progress", event.group(3)).path("message").asText());
    } else {
      int status = event.group(2) == null ? 200 : Integer.parseInt(event.group(2));
      last = new PeerReply(status, Buffer.buffer(event.group(3)));
    }
  }

  /** The result or the refusal that ended the stream. */
  Optional<PeerReply> last() {
    return Optional.ofNullable(last);
  }
}
