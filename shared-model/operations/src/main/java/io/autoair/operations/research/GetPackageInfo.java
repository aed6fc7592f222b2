package io.autoair.operations.research;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import java.util.List;

/** The {@code get_package_info} tool. */
public interface GetPackageInfo {
  record Input(String name) {}

  record Output(
      String name,
      String version,
      String summary,
      String requiresPython,
      @Doc("What it needs without any extra") List<String> requires,
      List<String> extras,
      List<String> urls,
      @Doc("What to import") List<String> modules,
      @Doc("The path of its whole metadata and README, for read_source") String readme) {}

  Operation<Input, Output> OPERATION =
      Operation.of("get_package_info", Input.class, Output.class)
          .description(
              "Gives an installed package's version, requirements, links and modules. Use it to"
                  + " learn what to import.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.RESEARCH)
          .owner(Owner.AI);
}
