package io.autoair.main.deploy.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.FileChange;
import io.autoair.main.deploy.forge.Wording;
import io.autoair.operations.Refusal;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectChecker;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.TreeFormatter;

/** Writes commits into the clone. With no index, only the folders on a change's path are read. */
record Commits(Clone local) {
  private static final String NO_MAIL = "@autoair.invalid";

  /** The repository's tree after these changes. */
  ObjectId tree(CommitFiles base, List<FileChange> changes) {
    Map<String, Optional<Content>> edits = new TreeMap<>();
    for (FileChange change : changes) {
      edits.put(checked(base.inRepository(change.path())), Optional.ofNullable(change.after()));
    }
    return local.use(
        git -> {
          try (ObjectInserter objects = git.newObjectInserter()) {
            ObjectId tree = insert(objects, edited(git, objects, base.tree(), edits));
            objects.flush();
            return tree;
          }
        });
  }

  ObjectId commit(ObjectId tree, List<ObjectId> parents, Commit commit) {
    String name = Wording.line(commit.author());
    String mail =
        name.matches("[\\w.+-]+@[\\w.-]+") ? name : name.replaceAll("[^\\w.-]+", "-") + NO_MAIL;
    CommitBuilder builder = new CommitBuilder();
    builder.setTreeId(tree);
    builder.setParentIds(parents.stream().filter(id -> !id.equals(ObjectId.zeroId())).toList());
    builder.setAuthor(new PersonIdent(name, mail));
    builder.setCommitter(new PersonIdent("AutoAir", "autoair" + NO_MAIL));
    builder.setMessage(Wording.commitMessage(commit));
    return local.use(
        git -> {
          try (ObjectInserter objects = git.newObjectInserter()) {
            ObjectId id = objects.insert(builder);
            objects.flush();
            return id;
          }
        });
  }

  private static List<Entry> edited(
      Repository git, ObjectInserter objects, ObjectId tree, Map<String, Optional<Content>> edits)
      throws IOException {
    Map<String, Optional<Content>> files = new TreeMap<>();
    Map<String, Map<String, Optional<Content>>> folders = new TreeMap<>();
    edits.forEach(
        (path, content) -> {
          String[] parts = path.split("/", 2);
          (parts.length == 1 ? files : folders.computeIfAbsent(parts[0], name -> new TreeMap<>()))
              .put(parts[parts.length - 1], content);
        });
    List<Entry> entries = Entry.in(git, tree);
    Map<String, Entry> old = new TreeMap<>();
    for (Entry entry : entries) {
      if (files.containsKey(entry.name) || folders.containsKey(entry.name)) {
        old.put(entry.name, entry);
        if (entry.isFolder() ? !folders.containsKey(entry.name) : !files.containsKey(entry.name)) {
          throw new Refusal(
              Refusal.Kind.UNAVAILABLE,
              "'" + entry.name + "' in the repository is in the way of this DAG's files",
              "have it moved, or correct the git target's path");
        }
      }
    }
    entries.removeIf(entry -> old.containsKey(entry.name));
    for (var file : files.entrySet()) {
      if (file.getValue().isPresent()) {
        Entry before = old.get(file.getKey());
        FileMode mode = before != null && before.isFile() ? before.mode : FileMode.REGULAR_FILE;
        ObjectId blob = objects.insert(Constants.OBJ_BLOB, bytes(file.getValue().get()));
        entries.add(new Entry(file.getKey().getBytes(UTF_8), mode, blob));
      }
    }
    for (var folder : folders.entrySet()) {
      Entry before = old.get(folder.getKey());
      ObjectId id = before != null && before.isFolder() ? before.id : ObjectId.zeroId();
      List<Entry> inner = edited(git, objects, id, folder.getValue());
      if (!inner.isEmpty()) {
        entries.add(
            new Entry(folder.getKey().getBytes(UTF_8), FileMode.TREE, insert(objects, inner)));
      }
    }
    return entries;
  }

  private static ObjectId insert(ObjectInserter objects, List<Entry> entries) throws IOException {
    Collections.sort(entries);
    TreeFormatter tree = new TreeFormatter();
    entries.forEach(entry -> entry.addTo(tree));
    return objects.insert(tree);
  }

  private static byte[] bytes(Content content) {
    byte[] bytes = new byte[content.buffer().remaining()];
    content.buffer().get(bytes);
    return bytes;
  }

  /** One such name would keep every clone of the branch from being checked out. */
  private static String checked(String path) {
    try {
      new ObjectChecker().setSafeForMacOS(true).checkPath(path);
      return path;
    } catch (CorruptObjectException e) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT, path, "git cannot hold this path", "give the file another name");
    }
  }
}
