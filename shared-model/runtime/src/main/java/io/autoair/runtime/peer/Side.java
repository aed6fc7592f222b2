package io.autoair.runtime.peer;

/** One of the two services, as the other's messages name it. */
public enum Side {
  MAIN("the main service", "ai.service.main_url", "autoair serve"),
  AI("the AI service", "ai.service.url", "autoair ai-serve");

  private final String title;
  private final String setting;
  private final String command;

  Side(String title, String setting, String command) {
    this.title = title;
    this.setting = setting;
    this.command = command;
  }

  /** The address stays out of it: callers need not learn the inner network. */
  Unreachable failure(String what, boolean worthRetrying) {
    return new Unreachable(
        title + " " + what,
        "try again shortly; if it lasts, check that `%s` runs at %s".formatted(command, setting),
        worthRetrying);
  }

  @Override
  public String toString() {
    return title;
  }
}
