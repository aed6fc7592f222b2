package io.autoair.runtime.peer;

import io.autoair.runtime.trust.Addressed;
import io.vertx.core.buffer.Buffer;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A request to the other service.
 *
 * @param headers all that is sent, the introduction included
 * @param events gets each server-sent event as it comes, with the empty line that ends it
 */
public record PeerRequest(
    Addressed addressed, Map<String, String> headers, Buffer body, Consumer<Buffer> events) {}
