package io.autoair.operations;

import java.util.List;
import java.util.Optional;

/**
 * A JSON document that clients read by address.
 *
 * @param uri the address, with at most one variable: {@code autoair://dags/{dag_id}/spec}
 */
public record Resource(
    String uri,
    String name,
    String description,
    Permission permission,
    List<Feature> features,
    Owner owner) {
  public Resource(
      String uri, String name, String description, Permission permission, List<Feature> features) {
    this(uri, name, description, permission, features, Owner.ANY);
  }

  public Resource(String uri, String name, String description, Permission permission) {
    this(uri, name, description, permission, List.of());
  }

  /** The same resource, which one service alone can read. */
  public Resource ownedBy(Owner service) {
    return new Resource(uri, name, description, permission, features, service);
  }

  public boolean isTemplate() {
    return uri.contains("{");
  }

  /** The variable's value in {@code address}, or "" when there is none, if the address is ours. */
  public Optional<String> match(String address) {
    if (!isTemplate()) {
      return uri.equals(address) ? Optional.of("") : Optional.empty();
    }
    String before = uri.substring(0, uri.indexOf('{'));
    String after = uri.substring(uri.indexOf('}') + 1);
    int end = address.length() - after.length();
    return address.startsWith(before) && address.endsWith(after) && end > before.length()
        ? Optional.of(address.substring(before.length(), end))
        : Optional.empty();
  }
}
