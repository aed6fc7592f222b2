package io.autoair.dagspec.reading;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.finding.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which node an id names. Validation, patches and positions all address nodes through it. */
public final class Outline {
  /** Python allows 20 nested blocks, and the DAG and a code node's loops need some. */
  public static final int MAX_GROUP_DEPTH = 12;

  private static final String NODES = "/nodes/";
  private static final int SUGGESTION_BUDGET = 500_000;

  /** One item of {@code nodes}. */
  public static final class Entry {
    private final int position;
    private final JsonNode json;
    private final @Nullable String localId;
    private final @Nullable String groupReference;
    private final boolean isGroup;
    private @Nullable Entry group;
    private String id = "";
    private int depth = -1;
    private boolean repeated;

    private Entry(int position, JsonNode json) {
      this.position = position;
      this.json = json;
      this.localId = idText(json.path("id"));
      this.groupReference = idText(json.path("group"));
      this.isGroup = json.path("kind").asText().equalsIgnoreCase("group");
    }

    /** The index in {@code nodes}. */
    public int position() {
      return position;
    }

    public JsonNode json() {
      return json;
    }

    /** Whether this is the entry of that very object, and not of an equal one. */
    @SuppressWarnings("ReferenceEquality")
    public boolean holds(JsonNode node) {
      return json == node;
    }

    public @Nullable String localId() {
      return localId;
    }

    /** Airflow's dotted id. */
    public String id() {
      return id;
    }

    private String bareId() {
      return localId == null ? "" : localId;
    }

    public boolean isGroup() {
      return isGroup;
    }

    public @Nullable Entry group() {
      return group;
    }

    /** The text of {@code group} when it leads to no usable group. */
    public @Nullable String lostGroup() {
      return group == null ? groupReference : null;
    }

    /** Whether another node had this dotted id first. */
    public boolean isRepeated() {
      return repeated;
    }

    public SpecPath path() {
      return localId == null || localId.isEmpty() || repeated
          ? SpecPath.node(position, localId == null ? null : id)
          : SpecPath.node(id);
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Entry> byId = new LinkedHashMap<>();
  private final Map<String, List<Entry>> byLocalId = new HashMap<>();
  private int suggestionBudget = SUGGESTION_BUDGET;

  private Outline() {}

  public static Outline of(JsonNode spec) {
    Outline outline = new Outline();
    if (spec.path("nodes").isArray()) {
      for (JsonNode json : spec.path("nodes")) {
        Entry entry = new Entry(outline.entries.size(), json);
        outline.entries.add(entry);
        if (entry.localId != null) {
          outline.byLocalId.computeIfAbsent(entry.localId, id -> new ArrayList<>(1)).add(entry);
        }
      }
    }
    outline.placeAll();
    return outline;
  }

  /** An id as text. YAML reads {@code id: 2024} as a number, which is an id all the same. */
  public static @Nullable String idText(JsonNode value) {
    return value.isTextual() || value.isIntegralNumber() ? value.asText() : null;
  }

  public List<Entry> entries() {
    return entries;
  }

  /** The node with this dotted id, else the only one with this bare id. */
  public @Nullable Entry find(String reference) {
    Entry exact = byId.get(reference);
    if (exact != null) {
      return exact;
    }
    List<Entry> bare = withLocalId(reference);
    return bare.size() == 1 ? bare.get(0) : null;
  }

  public List<Entry> withLocalId(String localId) {
    return byLocalId.getOrDefault(localId, List.of());
  }

  /** The id that a reference which names no node was probably meant to be. */
  public Optional<String> nearest(String reference) {
    // Each search reads every id, so thousands of wrong references would take quadratic time.
    if (suggestionBudget < 0 || !withLocalId(reference).isEmpty()) {
      return Optional.empty();
    }
    suggestionBudget -= entries.size();
    String bare = reference.substring(reference.lastIndexOf('.') + 1);
    return Spelling.nearest(reference, byId.keySet())
        .or(
            () ->
                Spelling.nearest(bare, entries.stream().map(Entry::bareId).toList())
                    .map(this::find)
                    .map(Entry::id));
  }

  /** Why a reference names no node, and what to write instead. */
  public String explainUnknown(String reference, Optional<String> nearest) {
    List<Entry> bare = withLocalId(reference);
    if (bare.size() > 1) {
      return "several nodes are named "
          + Shapes.quote(reference)
          + "; use the dotted id: "
          + bare.stream().limit(5).map(Entry::id).collect(Collectors.joining(", "));
    }
    return "no node is named "
        + Shapes.quote(reference)
        + nearest
            .map(id -> "; did you mean '" + id + "'?")
            .orElse("; add it, or name one that exists");
  }

  /** The node id in a path such as {@code /nodes/load/args}; null for any other path. */
  public static @Nullable String nodeReference(String path) {
    return path.startsWith(NODES) ? JsonPointer.compile(path).tail().getMatchingProperty() : null;
  }

  /** What follows the node id in such a path: empty, or starting with a slash. */
  public static String afterNodeReference(String path) {
    int end = path.indexOf('/', NODES.length());
    return end < 0 ? "" : path.substring(end);
  }

  /** A path in patch syntax as a plain JSON pointer; unchanged when it names no node. */
  public String pointer(String path) {
    String reference = nodeReference(path);
    Entry entry = reference == null ? null : find(reference);
    return entry == null ? path : NODES + entry.position + afterNodeReference(path);
  }

  /** A node's dotted id depends on its group's, so nodes are placed one level at a time. */
  private void placeAll() {
    List<Entry> waiting = entries;
    for (int depth = 0; depth <= MAX_GROUP_DEPTH && !waiting.isEmpty(); depth++) {
      List<Entry> deeper = new ArrayList<>();
      for (Entry entry : waiting) {
        Entry group = entry.groupReference == null ? null : find(entry.groupReference);
        if (entry.groupReference == null) {
          place(entry, null);
        } else if (group != null && group.isGroup && group.depth >= 0 && group.depth < depth) {
          place(entry, group);
        } else {
          deeper.add(entry);
        }
      }
      waiting = deeper;
    }
    waiting.forEach(entry -> place(entry, null));
  }

  private void place(Entry entry, @Nullable Entry group) {
    boolean prefixed =
        group != null && group.json.path("args").path("prefix_group_id").asBoolean(true);
    entry.group = group;
    entry.depth = group == null ? 0 : group.depth + 1;
    entry.id = (group != null && prefixed ? group.id + "." : "") + entry.bareId();
    entry.repeated = entry.localId != null && byId.putIfAbsent(entry.id, entry) != null;
  }
}
