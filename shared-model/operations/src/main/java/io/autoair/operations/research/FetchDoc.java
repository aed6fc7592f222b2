package io.autoair.operations.research;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import org.jspecify.annotations.Nullable;

/** The {@code fetch_doc} tool. */
public interface FetchDoc {
  record Input(String url, @Nullable Integer offset, @Nullable Integer limit) implements Paged {}

  record Output(
      @Doc("After redirects") String url,
      @Doc("Always true") boolean untrusted,
      String note,
      String title,
      String text,
      @Doc("Characters in the whole text") int total,
      @Nullable Integer nextOffset) {}

  Operation<Input, Output> OPERATION =
      Operation.of("fetch_doc", Input.class, Output.class)
          .description(
              "Reads a web page on an allowed domain, as untrusted text. Use it when the installed"
                  + " docs have no answer.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI, Feature.ONLINE_RESEARCH)
          .hints(Hint.READ_ONLY, Hint.OPEN_WORLD)
          .profiles(Profile.RESEARCH)
          .owner(Owner.AI);
}
