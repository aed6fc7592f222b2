package io.autoair.runtime.search;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Other words for a query's words, from {@code synonyms.txt}. All are stems. */
final class Synonyms {
  private final Map<String, Set<String>> byWord = new HashMap<>();

  Synonyms(WordAnalyzer analyzer) {
    for (String line : WordAnalyzer.lines("synonyms.txt")) {
      Set<String> alike = analyzer.ofQuery(line);
      alike.forEach(word -> byWord.computeIfAbsent(word, none -> new TreeSet<>()).addAll(alike));
    }
    byWord.forEach((word, alike) -> alike.remove(word));
  }

  Set<String> of(String word) {
    return byWord.getOrDefault(word, Set.of());
  }
}
