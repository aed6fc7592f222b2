package io.autoair.runtime.search;

import java.io.Reader;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.FlattenGraphFilter;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.pattern.PatternReplaceCharFilter;

/** English words, also from inside {@code CamelCase} and {@code snake_case} names. */
final class WordAnalyzer extends Analyzer {
  private static final int SPLITTING =
      WordDelimiterGraphFilter.GENERATE_WORD_PARTS
          | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
          | WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE
          | WordDelimiterGraphFilter.CATENATE_ALL;

  // The filter splits only before a capital that follows a small letter, which misses "SQLCheck".
  private static final Pattern AFTER_ACRONYM = Pattern.compile("(?<=[A-Z]{2})(?=[A-Z][a-z])");

  @Override
  protected Reader initReader(String field, Reader reader) {
    return new PatternReplaceCharFilter(AFTER_ACRONYM, "_", reader);
  }

  @Override
  protected TokenStreamComponents createComponents(String field) {
    Tokenizer words = new WhitespaceTokenizer();
    TokenStream parts =
        new FlattenGraphFilter(new WordDelimiterGraphFilter(words, SPLITTING, null));
    TokenStream telling =
        new StopFilter(new LowerCaseFilter(parts), EnglishAnalyzer.ENGLISH_STOP_WORDS_SET);
    return new TokenStreamComponents(words, new PorterStemFilter(telling));
  }
}
