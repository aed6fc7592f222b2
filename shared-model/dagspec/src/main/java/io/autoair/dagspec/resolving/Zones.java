package io.autoair.dagspec.resolving;

import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.finding.Spelling;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The spec's {@code timezone}: an IANA name in any letter case. */
public final class Zones {
  private static final ZoneId UTC = ZoneId.of("UTC");

  /** Loaded only for a spec that names a zone. */
  private static final class Known {
    static final Map<String, String> NAMES = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
      ZoneId.getAvailableZoneIds().stream()
          .filter(name -> !name.startsWith("SystemV/"))
          .forEach(name -> NAMES.put(name, name));
    }
  }

  private Zones() {}

  public static ZoneId read(JsonNode value, SpecPath path, Findings findings) {
    if (value.isMissingNode() || value.isNull()) {
      return UTC;
    }
    String text = value.asText().strip();
    String name = Known.NAMES.get(text);
    if (name != null) {
      return ZoneId.of(name);
    }
    String city = "/" + text.replace(' ', '_');
    Optional<String> nearest =
        Known.NAMES.keySet().stream()
            .filter(
                zone ->
                    zone.regionMatches(true, zone.length() - city.length(), city, 0, city.length()))
            .findFirst()
            .or(
                () ->
                    Spelling.nearest(text, Known.NAMES.keySet())
                        .filter(zone -> zone.contains("/")));
    findings.add(
        Suggested.finding(
            SpecRules.INVALID_TIMEZONE,
            path,
            quote(text) + " is not an IANA time zone",
            nearest,
            zone -> PatchOperation.replace(path, zone),
            "use a name such as Europe/Berlin or UTC"));
    return UTC;
  }
}
