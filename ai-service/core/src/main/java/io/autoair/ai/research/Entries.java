package io.autoair.ai.research;

import io.autoair.ai.research.Outline.Piece;
import io.autoair.operations.Refusal;
import io.autoair.operations.research.SearchInstalledDocs;
import io.autoair.runtime.search.WordAnalyzer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.SimpleAnalyzer;
import org.apache.lucene.analysis.miscellaneous.PerFieldAnalyzerWrapper;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.QueryBuilder;

/** What the index holds for a piece of a file, and how a query weighs it. */
final class Entries {
  /** Part of the index's folder name. Raise it with any change to what is indexed. */
  static final int FORMAT = 3;

  private static final WordAnalyzer WORDS = new WordAnalyzer();

  /** The field "verbatim" keeps every word as it stands, so that a quotation can be told. */
  static final Analyzer ANALYZER =
      new PerFieldAnalyzerWrapper(WORDS, Map.of("verbatim", new SimpleAnalyzer()));

  private static final int SHORTEST_QUOTATION = 3;

  private static final int LONGEST_NAME = 500;
  private static final Pattern MODULE_END = Pattern.compile("(/__init__)?\\.pyi?$");
  private static final int GAPS_IN_A_PHRASE = 4;

  private Entries() {}

  static Term file(String shownPath) {
    return new Term("path", shownPath);
  }

  /**
   * @param central whether it is Airflow's or the user's own, whose code is searched too
   */
  static List<Document> of(Folder folder, String path, boolean central) {
    String module =
        Showable.isPython(path)
            ? MODULE_END.matcher(path).replaceFirst("").replace('/', '.')
            : path;
    List<Document> entries = new ArrayList<>();
    for (Piece piece : folder.read(path).map(text -> Outline.of(path, text)).orElse(List.of())) {
      String name = piece.name.isEmpty() ? module : module + "." + piece.name;
      String last = piece.name.substring(piece.name.lastIndexOf('.') + 1);
      boolean internal = last.startsWith("_");
      if (name.length() > LONGEST_NAME || (internal && !central && !last.equals("__init__"))) {
        continue;
      }
      Document entry = new Document();
      entry.add(new StringField("path", folder.label() + path, Field.Store.YES));
      entry.add(new StringField("dotted", name, Field.Store.YES));
      entry.add(new StoredField("line", piece.line));
      entry.add(new StoredField("summary", piece.summary()));
      for (String exact : List.of(last, piece.name, name)) {
        entry.add(new StringField("spelt", exact, Field.Store.NO));
        entry.add(new StringField("exact", exact.toLowerCase(Locale.ROOT), Field.Store.NO));
      }
      entry.add(new TextField("name", piece.name, Field.Store.NO));
      entry.add(new TextField("module", module, Field.Store.NO));
      entry.add(new TextField("docs", piece.docs.toString(), Field.Store.NO));
      if (central) {
        entry.add(new TextField("code", piece.code.toString(), Field.Store.NO));
        entry.add(new TextField("verbatim", piece.docs + "\n" + piece.code, Field.Store.NO));
        entry.add(new StringField("central", "yes", Field.Store.NO));
      }
      entries.add(entry);
    }
    return entries;
  }

  static Query query(SearchInstalledDocs.Input input) {
    BooleanQuery.Builder words = new BooleanQuery.Builder();
    String[] asked = WORDS.ofQuery(input.query()).toArray(String[]::new);
    for (String word : asked) {
      words.add(
          new DisjunctionMaxQuery(
              List.of(
                  weighed("name", word, 1.3f),
                  weighed("module", word, 0.6f),
                  weighed("docs", word, 1),
                  weighed("code", word, 0.9f)),
              0.2f),
          Occur.SHOULD);
    }
    String whole = input.query().strip().toLowerCase(Locale.ROOT);
    if (whole.split("\\s+", -1).length >= SHORTEST_QUOTATION) {
      Query quotation = new QueryBuilder(ANALYZER).createPhraseQuery("verbatim", whole);
      if (quotation instanceof PhraseQuery) {
        words.add(new BoostQuery(new ConstantScoreQuery(quotation), 30), Occur.SHOULD);
      }
    }
    BooleanQuery.Builder query =
        new BooleanQuery.Builder()
            .add(words.add(bonus("exact", whole, 20), Occur.SHOULD).build(), Occur.MUST)
            .add(bonus("central", "yes", 3), Occur.SHOULD);
    query.add(bonus("spelt", input.query().strip(), 5), Occur.SHOULD);
    if (asked.length > 2) {
      // As of an error message, whose words lie together.
      Query phrase = new PhraseQuery(GAPS_IN_A_PHRASE, "code", asked);
      query.add(new BoostQuery(new ConstantScoreQuery(phrase), 8), Occur.SHOULD);
    }
    if (input.module() != null) {
      query.add(new PrefixQuery(new Term("dotted", prefix(input.module()))), Occur.FILTER);
    }
    return query.build();
  }

  static SearchInstalledDocs.Hit hit(Document entry) {
    return new SearchInstalledDocs.Hit(
        entry.get("dotted"),
        entry.get("path"),
        entry.getField("line").numericValue().intValue(),
        entry.get("summary"));
  }

  private static String prefix(String module) {
    if (module.length() > LONGEST_NAME / 2) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT, "module", "it is too long", "give one such as airflow.providers");
    }
    return module.strip();
  }

  private static Query weighed(String field, String word, float weight) {
    return new BoostQuery(new TermQuery(new Term(field, word)), weight);
  }

  private static Query bonus(String field, String value, float points) {
    return new BoostQuery(new ConstantScoreQuery(new TermQuery(new Term(field, value))), points);
  }
}
