package io.autoair.main.deploy.git;

import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.IgnoreRules;
import io.autoair.main.deploy.TargetFiles;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/** The DAGs' folder in one commit. The zero id stands for a repository with no commit. */
final class CommitFiles implements TargetFiles {
  /** Twice the largest spec. A file past this is data, and none of ours. */
  private static final int MAX_FILE_BYTES = 32 << 20;

  private static final int COMMITS_SEARCHED = 20;

  private final Clone clone;
  private final ObjectId commit;
  private final ObjectId tree;
  private final String prefix;
  private final Definitions definitions;
  private final Map<ObjectId, NavigableMap<String, Entry>> folders = new ConcurrentHashMap<>();
  private volatile @Nullable NavigableSet<String> names;

  CommitFiles(Clone clone, ObjectId commit, String folder, Definitions definitions) {
    this.clone = clone;
    this.commit = commit;
    this.prefix = folder.isEmpty() ? "" : folder + "/";
    this.definitions = definitions;
    this.tree =
        commit.equals(ObjectId.zeroId())
            ? commit
            : clone.use(git -> git.parseCommit(commit).getTree().copy());
  }

  ObjectId commit() {
    return commit;
  }

  /** The whole repository's. */
  ObjectId tree() {
    return tree;
  }

  String inRepository(String path) {
    return prefix + path;
  }

  @Override
  public NavigableSet<String> names() {
    NavigableSet<String> known = names;
    if (known == null) {
      known = top().navigableKeySet();
      names = known;
    }
    return known;
  }

  @Override
  public Optional<Content> read(String path) {
    return find(path).flatMap(this::content);
  }

  @Override
  public Optional<?> revision(String path) {
    return find(path).map(entry -> entry.id);
  }

  /** For a file that is older than the commits searched, the time of the oldest of them. */
  @Override
  public Instant written(String path) {
    Optional<?> revision = revision(path);
    if (revision.isEmpty()) {
      return Instant.EPOCH;
    }
    return clone.use(
        git -> {
          try (RevWalk walk = new RevWalk(git)) {
            RevCommit since = walk.parseCommit(commit);
            for (int i = 0; i < COMMITS_SEARCHED && since.getParentCount() > 0; i++) {
              RevCommit parent = walk.parseCommit(since.getParent(0));
              try (TreeWalk file = TreeWalk.forPath(git, inRepository(path), parent.getTree())) {
                if (file == null || !revision.get().equals(file.getObjectId(0))) {
                  break;
                }
              }
              since = parent;
            }
            return Instant.ofEpochSecond(since.getCommitTime());
          }
        });
  }

  @Override
  public List<String> walk(String path) {
    List<String> paths = new ArrayList<>();
    find(path).ifPresent(entry -> collect(path, entry, paths));
    Collections.sort(paths);
    return paths;
  }

  @Override
  public List<String> defining(String dagId) {
    return definitions.of(dagId, this);
  }

  @Override
  public boolean ignores(String name) {
    return entering(IgnoreRules.NONE, "", top()).ignores(Path.of("/", name), false);
  }

  NavigableMap<String, Entry> top() {
    return find("").map(this::children).orElse(Collections.emptyNavigableMap());
  }

  /** None for anything but a folder. */
  NavigableMap<String, Entry> children(Entry folder) {
    return folder.isFolder()
        ? folders.computeIfAbsent(folder.id, this::list)
        : Collections.emptyNavigableMap();
  }

  Optional<Content> content(Entry file) {
    return file.isFile()
        ? clone.use(
            git -> {
              var blob = git.open(file.id);
              return blob.getSize() > MAX_FILE_BYTES
                  ? Optional.empty()
                  : Optional.of(new Content(blob.getCachedBytes(MAX_FILE_BYTES)));
            })
        : Optional.empty();
  }

  IgnoreRules entering(IgnoreRules rules, String path, Map<String, Entry> folder) {
    return Optional.ofNullable(folder.get(IgnoreRules.FILE))
        .flatMap(this::content)
        .map(file -> rules.with(Path.of("/", path), file))
        .orElse(rules);
  }

  private Optional<Entry> find(String path) {
    Entry entry = new Entry(new byte[0], FileMode.TREE, tree);
    for (String name : inRepository(path).split("/", -1)) {
      entry = name.isEmpty() ? entry : children(entry).get(name);
      if (entry == null) {
        return Optional.empty();
      }
    }
    return Optional.of(entry);
  }

  private void collect(String path, Entry entry, List<String> paths) {
    if (!entry.isFolder()) {
      paths.add(path);
    }
    children(entry)
        .forEach((name, child) -> collect(path.isEmpty() ? name : path + "/" + name, child, paths));
  }

  private NavigableMap<String, Entry> list(ObjectId folder) {
    NavigableMap<String, Entry> entries = new TreeMap<>();
    clone.use(git -> Entry.in(git, folder)).forEach(entry -> entries.put(entry.name, entry));
    return Collections.unmodifiableNavigableMap(entries);
  }
}
