package io.autoair.testing;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link ModelStandIn} does with one request.
 *
 * @param header one more line for the response's head
 */
public record ModelReply(
    int status, @Nullable String header, Function<Vendor, String> body, Delivery delivery) {
  /** How much of the response arrives. */
  public enum Delivery {
    WHOLE,
    /** Nothing, until the client hangs up. */
    SILENCE,
    /** Half the body, then nothing until the client hangs up. */
    HALF_THEN_SILENCE,
    HALF_THEN_CLOSE
  }

  public static ModelReply text(String text) {
    return new ModelReply(200, null, vendor -> vendor.answer(text, true), Delivery.WHOLE);
  }

  /** An answer that met the limit on tokens. */
  public static ModelReply cutOff(String text) {
    return new ModelReply(200, null, vendor -> vendor.answer(text, false), Delivery.WHOLE);
  }

  public static ModelReply error(int status, String message) {
    return new ModelReply(status, null, vendor -> vendor.error(status, message), Delivery.WHOLE);
  }

  public static ModelReply raw(int status, String body) {
    return new ModelReply(status, null, vendor -> body, Delivery.WHOLE);
  }

  public static ModelReply stall() {
    return text("").delivered(Delivery.SILENCE);
  }

  public ModelReply withHeader(String name, Object value) {
    return new ModelReply(status, name + ": " + value, body, delivery);
  }

  public ModelReply delivered(Delivery how) {
    return new ModelReply(status, header, body, how);
  }
}
