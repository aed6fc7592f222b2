package io.autoair.operations;

import static io.autoair.operations.Permission.AIRFLOW_READ;
import static io.autoair.operations.Permission.AI_USE;
import static io.autoair.operations.Permission.BUILDER_USE;
import static io.autoair.operations.Permission.CODE_EXECUTE;
import static io.autoair.operations.Permission.CODE_RAW;
import static io.autoair.operations.Permission.DEPLOY;
import static io.autoair.operations.Permission.RUN_TRIGGER;
import static io.autoair.operations.Permission.SPEC_APPROVE;
import static io.autoair.operations.Permission.SPEC_DELETE;
import static io.autoair.operations.Permission.SPEC_READ;
import static io.autoair.operations.Permission.SPEC_WRITE;
import static io.autoair.operations.Permission.TEMPLATE_WRITE;

import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A named set of permissions. Every role has a Viewer's. */
public enum Role {
  VIEWER("Viewer"),
  OPERATOR("Operator"),
  AUTHOR("Author"),
  REVIEWER("Reviewer"),
  DEPLOYER("Deployer"),
  CODE_DEPLOYER("CodeDeployer"),
  TEMPLATE_MANAGER("TemplateManager"),
  ADMIN("Admin");

  private final String id;

  Role(String id) {
    this.id = id;
  }

  public static Set<Permission> permissions(Collection<Role> roles) {
    Set<Permission> all = EnumSet.noneOf(Permission.class);
    for (Role role : roles) {
      all.addAll(List.of(BUILDER_USE, SPEC_READ, AIRFLOW_READ));
      all.addAll(role.beyondViewer());
    }
    return all;
  }

  private List<Permission> beyondViewer() {
    return switch (this) {
      case VIEWER -> List.of();
      case OPERATOR -> List.of(RUN_TRIGGER, AI_USE);
      case AUTHOR -> List.of(SPEC_WRITE, AI_USE);
      case REVIEWER -> List.of(SPEC_APPROVE, AI_USE);
      case DEPLOYER -> List.of(SPEC_WRITE, AI_USE, SPEC_DELETE, DEPLOY);
      case CODE_DEPLOYER ->
          List.of(SPEC_WRITE, AI_USE, SPEC_DELETE, DEPLOY, CODE_RAW, CODE_EXECUTE);
      case TEMPLATE_MANAGER -> List.of(TEMPLATE_WRITE);
      case ADMIN -> List.of(Permission.values());
    };
  }

  @Override
  public String toString() {
    return id;
  }
}
