package io.autoair.runtime.trust;

import io.autoair.operations.Caller;
import java.util.Map;

/** Tells the other service whom a request is for. */
public interface Introducer {
  Map<String, String> headers(Caller caller, Addressed request, byte[] body);
}
