package io.autoair.runtime.configuration;

/** A mistake in the configuration, which stops start-up. The message names place, cause and fix. */
public final class ConfigurationException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ConfigurationException(String message) {
    super(message);
  }
}
