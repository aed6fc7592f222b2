package io.autoair.runtime.search;

import io.autoair.operations.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.core.FlattenGraphFilter;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.pattern.PatternReplaceCharFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** English words, also from inside {@code CamelCase} and {@code snake_case} names. */
public final class WordAnalyzer extends Analyzer {
  private static final int LONGEST_QUERY = 2000;

  // Keeps a query under Lucene's limit of 1,024 clauses.
  private static final int MAX_WORDS = 32;

  private static final int SPLITTING =
      WordDelimiterGraphFilter.GENERATE_WORD_PARTS
          | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
          | WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE
          | WordDelimiterGraphFilter.STEM_ENGLISH_POSSESSIVE
          | WordDelimiterGraphFilter.CATENATE_ALL;

  private static final CharArraySet STOP_WORDS = stopWords();

  // The filter splits only before a capital that follows a small letter, which misses "SQLCheck".
  private static final Pattern AFTER_ACRONYM = Pattern.compile("(?<=[A-Z]{2})(?=[A-Z][a-z])");

  /** The words to look for. A query is plain words: it has no syntax. */
  public Set<String> ofQuery(String query) {
    if (query.isBlank() || query.length() > LONGEST_QUERY) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "query",
          query.isBlank() ? "it is empty" : "it is over " + LONGEST_QUERY + " characters",
          "give a few words, such as 'wait for a file'");
    }
    Set<String> words = new LinkedHashSet<>();
    try (TokenStream tokens = tokenStream("", query)) {
      CharTermAttribute word = tokens.addAttribute(CharTermAttribute.class);
      tokens.reset();
      while (words.size() < MAX_WORDS && tokens.incrementToken()) {
        words.add(word.toString());
      }
      tokens.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return words;
  }

  /** The lines of a word list beside this class, less its comments. */
  static List<String> lines(String list) {
    try (InputStream in = WordAnalyzer.class.getResourceAsStream(list)) {
      return WordlistLoader.getLines(in, StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static CharArraySet stopWords() {
    CharArraySet words = CharArraySet.copy(EnglishAnalyzer.ENGLISH_STOP_WORDS_SET);
    lines("stop-words.txt").forEach(line -> words.addAll(List.of(line.split(" "))));
    return words;
  }

  @Override
  protected Reader initReader(String field, Reader reader) {
    return new PatternReplaceCharFilter(AFTER_ACRONYM, "_", reader);
  }

  @Override
  protected TokenStreamComponents createComponents(String field) {
    Tokenizer words = new WhitespaceTokenizer();
    TokenStream parts =
        new FlattenGraphFilter(new WordDelimiterGraphFilter(words, SPLITTING, null));
    TokenStream telling = new StopFilter(new LowerCaseFilter(parts), STOP_WORDS);
    return new TokenStreamComponents(words, new PorterStemFilter(telling));
  }
}
