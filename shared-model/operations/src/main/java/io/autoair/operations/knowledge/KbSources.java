package io.autoair.operations.knowledge;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code kb_sources} tool, and the documents as resources. */
public interface KbSources {
  record Input(@Nullable Integer offset, @Nullable Integer limit) implements Paged {}

  enum Origin {
    @JsonProperty("bundled")
    BUNDLED,
    @JsonProperty("replaced")
    REPLACED,
    @JsonProperty("added")
    ADDED
  }

  record Source(String name, String title, Origin origin, int sections, String uri) {}

  /** The resource {@code autoair://docs}. */
  record Listing(List<Source> items) {}

  /** The resource {@code autoair://docs/{name}}. */
  record Text(String name, String title, Origin origin, String text) {}

  Operation<Input, Page<Source>> OPERATION =
      Operation.paged("kb_sources", Input.class, Source.class)
          .description("Lists the knowledge base's documents. Use it to see what kb_search covers.")
          .permissions(Permission.AI_USE)
          .features(Feature.KB)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.RESEARCH)
          .owner(Owner.AI);

  Resource LISTING =
      new Resource(
              "autoair://docs",
              "docs",
              "The knowledge base's enabled documents.",
              Permission.BUILDER_USE,
              List.of(Feature.KB))
          .ownedBy(Owner.AI);

  Resource TEXT =
      new Resource(
              "autoair://docs/{name}",
              "doc",
              "One document of the knowledge base, whole, in Markdown.",
              Permission.BUILDER_USE,
              List.of(Feature.KB))
          .ownedBy(Owner.AI);
}
