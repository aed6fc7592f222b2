package io.autoair.runtime.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** A BM25 index, in memory, of a fixed list of topics. */
final class TopicIndex {
  private record Part(String field, float weight, Function<Topic, String> text) {}

  private static final List<Part> PARTS =
      List.of(
          new Part("name", 1, Topic::name),
          new Part("keywords", 1.2f, Topic::keywords),
          new Part("summary", 1.2f, Topic::summary),
          new Part("details", 0.4f, Topic::details));

  private static final int MAX_SPELLINGS = 4;
  private static final int SHORTEST_GUESS = 3;
  private static final WordAnalyzer WORDS = new WordAnalyzer();

  private final List<Topic> topics;
  private final IndexSearcher searcher;

  TopicIndex(List<Topic> topics) throws IOException {
    this.topics = topics;
    Directory directory = new ByteBuffersDirectory();
    // With no merging, a document's number is its place in the list.
    IndexWriterConfig config = new IndexWriterConfig(WORDS).setMergePolicy(NoMergePolicy.INSTANCE);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (Topic topic : topics) {
        writer.addDocument(
            PARTS.stream()
                .map(part -> new TextField(part.field(), part.text().apply(topic), Field.Store.NO))
                .toList());
      }
    }
    searcher = new IndexSearcher(DirectoryReader.open(directory));
  }

  boolean holds(List<Topic> others) {
    return topics.equals(others);
  }

  List<Topic> search(String text) throws IOException {
    BooleanQuery.Builder query = new BooleanQuery.Builder();
    for (String word : WORDS.ofQuery(text)) {
      query.add(anywhere(word), Occur.SHOULD);
    }
    List<Topic> found = new ArrayList<>();
    for (ScoreDoc hit : searcher.search(query.build(), topics.size() + 1).scoreDocs) {
      Topic topic = topics.get(hit.doc);
      found.add(topic.name().equalsIgnoreCase(text.strip()) ? 0 : found.size(), topic);
    }
    return found;
  }

  /** A word that occurs nowhere is taken for the start of a word, or for a misspelt one. */
  private Query anywhere(String word) throws IOException {
    boolean occurs = word.length() < SHORTEST_GUESS;
    for (Part part : PARTS) {
      occurs |= searcher.getIndexReader().docFreq(new Term(part.field(), word)) > 0;
    }
    List<Query> places = new ArrayList<>();
    for (Part part : PARTS) {
      Term term = new Term(part.field(), word);
      if (occurs) {
        places.add(new BoostQuery(new TermQuery(term), part.weight()));
      } else {
        places.add(new BoostQuery(new PrefixQuery(term), part.weight()));
        places.add(
            new BoostQuery(new FuzzyQuery(term, 1, 1, MAX_SPELLINGS, true), part.weight() / 2));
      }
    }
    return new DisjunctionMaxQuery(places, 0.1f);
  }
}
