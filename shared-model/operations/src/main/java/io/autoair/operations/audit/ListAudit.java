package io.autoair.operations.audit;

import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Route;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code GET /api/admin/audit}. */
public interface ListAudit {
  record Input(
      @Doc("An entry's id: list those older than it") @Nullable String before,
      @Nullable Integer offset,
      @Doc("1 to 1,000") @Nullable Integer limit) {}

  record Entry(
      String id,
      String at,
      String subject,
      String name,
      String operation,
      @Doc("The result's status, done where it has none, or refused") String outcome,
      @Doc("What was touched, such as dag_id") Map<String, String> details,
      @Doc("Why it was refused") @Nullable String reason) {}

  record Output(
      List<Entry> items,
      int offset,
      int limit,
      @Doc("The offset of the next page; absent on the last") @Nullable Integer nextOffset) {}

  Operation<Input, Output> OPERATION =
      Operation.of("list_audit", Input.class, Output.class)
          .description("Lists writes, refusals and approvals, newest first.")
          .permissions(Permission.ADMIN_PANEL)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .route(Route.Method.GET, "/api/admin/audit")
          .owner(Owner.MAIN);
}
