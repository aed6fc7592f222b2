package io.autoair.operations;

/** What a caller may be allowed to do. */
public enum Permission {
  BUILDER_USE("builder:use"),
  SPEC_READ("spec:read"),
  SPEC_WRITE("spec:write"),
  SPEC_DELETE("spec:delete"),
  SPEC_APPROVE("spec:approve"),
  TEMPLATE_WRITE("template:write"),
  DEPLOY("deploy"),
  DEPLOY_DIRECT_PUSH("deploy:direct_push"),
  DEPLOY_OVERWRITE_EJECTED("deploy:overwrite_ejected"),
  CODE_EXECUTE("code:execute"),
  CODE_RAW("code:raw"),
  AIRFLOW_READ("airflow:read"),
  RUN_TRIGGER("run:trigger"),
  AI_USE("ai:use"),
  AI_ADMIN("ai:admin"),
  ADMIN_PANEL("admin:panel"),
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
