package io.autoair.dagspec.rules.operators;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Value;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names and URIs that Airflow refuses for an asset. */
final class AssetNames {
  private static final Rule RULE =
      new Rule("invalid-asset", Severity.ERROR, "Airflow refuses an asset with this name or URI.");
  private static final Rule PASSWORD =
      new Rule(
          "password-in-asset",
          Severity.WARNING,
          "An asset's name is shown to everyone who can see the DAG.");
  private static final int LONGEST = 1500;
  private static final Pattern RESERVED = Pattern.compile("\\s*airflow:", Pattern.CASE_INSENSITIVE);
  private static final Pattern AUTHORITY =
      Pattern.compile("\\s*+(?:[A-Za-z][A-Za-z0-9+.-]*+:)?//([^/?#]*+)");
  // Python reads brackets in a host as an IP address.
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(.*@)?\\[([\\p{XDigit}.]*:[\\p{XDigit}:.]+(%.+)?|v\\p{XDigit}+\\..+)](:.*)?");

  private AssetNames() {}

  /** One text is both the name and the URI. */
  static void shortForm(Call call, Value.Asset asset) {
    name(call, new Argument("uri", new Value.Text(asset.uri()), call.path()), List.of());
  }

  static void label(Call call, Argument argument, List<String> none) {
    String text = Literals.text(argument);
    if (text == null) {
      return;
    }
    if (text.codePointCount(0, text.length()) > LONGEST) {
      refuse(call, argument, "is over " + LONGEST + " characters; shorten it");
    } else if (!text.isEmpty() && text.chars().allMatch(AssetNames::isSpace)) {
      refuse(call, argument, "is only spaces; write it out");
    }
  }

  static void name(Call call, Argument argument, List<String> none) {
    check(call, argument, true, call.get("uri") == null);
  }

  static void uri(Call call, Argument argument, List<String> none) {
    check(call, argument, call.get("name") == null, true);
  }

  private static void check(Call call, Argument argument, boolean isName, boolean isUri) {
    String text = Literals.text(argument);
    if (text == null) {
      return;
    }
    label(call, argument, List.of());
    if (text.isEmpty()) {
      refuse(call, argument, "is empty; write it out");
    } else if (isName && (text.equals("self") || text.equals("context"))) {
      refuse(
          call,
          argument,
          "cannot be " + quote(text) + ", which Airflow keeps for itself; use another");
    } else if (isUri && text.length() <= LONGEST) {
      checkUri(call, argument, text);
    }
  }

  private static void checkUri(Call call, Argument argument, String uri) {
    if (RESERVED.matcher(uri).lookingAt()) {
      refuse(
          call,
          argument,
          "has the scheme 'airflow', which is reserved; use another, such as x-airflow");
    }
    Matcher matcher = AUTHORITY.matcher(uri);
    String authority = matcher.lookingAt() ? matcher.group(1) : "";
    if ((authority.contains("[") || authority.contains("]"))
        && !ADDRESS.matcher(authority).matches()) {
      refuse(
          call, argument, "has a bracket in its host, where only an IPv6 address may; remove it");
    }
    int colon = authority.indexOf(':');
    if (colon >= 0 && colon + 1 < authority.lastIndexOf('@')) {
      call.findings()
          .add(
              PASSWORD.at(
                  argument.path(),
                  "the asset's URI holds a password; remove it, and keep it in a connection"));
    }
  }

  private static boolean isSpace(int character) {
    return Character.isWhitespace(character)
        || Character.isSpaceChar(character)
        || character == 0x85;
  }

  private static void refuse(Call call, Argument argument, String fault) {
    call.findings().add(RULE.at(argument.path(), "the asset's " + argument.name() + " " + fault));
  }
}
