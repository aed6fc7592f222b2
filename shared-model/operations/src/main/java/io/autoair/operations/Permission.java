package io.autoair.operations;

/** What a caller may be allowed to do. */
public enum Permission {
  BUILDER_USE("builder:use"),
  SPEC_READ("spec:read"),
  SPEC_WRITE("spec:write"),
  SPEC_DELETE("spec:delete"),
  DEPLOY("deploy"),
  CODE_RAW("code:raw"),
  AI_USE("ai:use"),
  ADMIN_CONFIG("admin:config");

  private final String id;

  Permission(String id) {
    this.id = id;
  }

  @Override
  public String toString() {
    return id;
  }
}
