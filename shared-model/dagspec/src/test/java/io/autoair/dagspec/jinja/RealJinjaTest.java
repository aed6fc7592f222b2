package io.autoair.dagspec.jinja;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.AirflowScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the reader to Airflow's own Jinja, on good templates and on damaged ones. */
class RealJinjaTest {
  private static final Pattern PIECE = Pattern.compile("\\{[{%#]|[}%#]}|\\w+|.");
  private static final List<String> STRAYS =
      List.of("\n", "\r\n", "\t", "\u00a0", "\\", "$", "!", ";", "loop", "\\u", "007", "1.", "{#");

  @Test
  void agreesOnSyntaxVariablesFiltersAndTests(@TempDir Path home) throws IOException {
    List<String> sources =
        mutations(Files.readAllLines(AirflowScript.resource(getClass(), "templates.txt")));
    JsonNode verdicts = AirflowScript.answer(getClass(), "jinja_verdicts.py", home, sources);

    List<String> disagreements = new ArrayList<>();
    int refused = 0;
    for (int i = 0; i < sources.size(); i++) {
      Template ours = Template.read(sources.get(i));
      JsonNode real = verdicts.get(i);
      refused += real.has("error") ? 1 : 0;
      if (real.has("error") ? ours.error() == null : !agrees(ours, real)) {
        disagreements.add(sources.get(i) + "\n  Jinja: " + real + "\n  ours: " + ours.error());
      }
    }
    assertThat(disagreements).isEmpty();
    assertThat(refused).isBetween(sources.size() / 5, sources.size() * 4 / 5);
  }

  private static boolean agrees(Template ours, JsonNode real) {
    Set<String> free = new TreeSet<>();
    ours.references().forEach(reference -> free.add(reference.variable().text()));
    // Jinja also looks up a name that is assigned on only some paths; we take it as defined.
    Set<String> surelyFree = new TreeSet<>(texts(real.get("free")));
    surelyFree.removeAll(ours.defined());
    Set<String> possiblyFree = new TreeSet<>(texts(real.get("free")));
    possiblyFree.addAll(texts(real.get("assigned")));
    possiblyFree.addAll(ours.defined());
    return ours.error() == null
        && names(ours.filters()).equals(texts(real.get("filters")))
        && names(ours.tests()).equals(texts(real.get("tests")))
        && free.containsAll(surelyFree)
        && possiblyFree.containsAll(free);
  }

  private static List<String> names(List<Template.Use> uses) {
    return uses.stream().map(use -> use.name().text()).sorted().toList();
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private static List<String> mutations(List<String> seeds) {
    Random random = new Random(1);
    List<String> vocabulary = new ArrayList<>(STRAYS);
    vocabulary.addAll(new TreeSet<>(pieces(String.join(" ", seeds))));
    List<String> sources = new ArrayList<>(seeds);
    while (sources.size() < Integer.getInteger("cases", 6000)) {
      List<String> pieces = new ArrayList<>(pieces(seeds.get(random.nextInt(seeds.size()))));
      for (int edits = 1 + random.nextInt(2); edits > 0 && !pieces.isEmpty(); edits--) {
        int at = random.nextInt(pieces.size());
        String other = vocabulary.get(random.nextInt(vocabulary.size()));
        switch (random.nextInt(7)) {
          case 0, 1 -> pieces.remove(at);
          case 2, 3 -> pieces.add(at, other);
          case 4, 5 -> pieces.set(at, other);
          default -> pieces.subList(at, pieces.size()).clear();
        }
      }
      sources.add(String.join("", pieces));
    }
    return sources;
  }

  private static List<String> pieces(String source) {
    return PIECE.matcher(source).results().map(MatchResult::group).toList();
  }
}
