package io.autoair.main.deploy.git;

import io.autoair.main.deploy.Content;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;
import org.eclipse.jgit.util.Paths;

/** One line of a git tree. It keeps its name's bytes, which need not be UTF-8. */
final class Entry implements Comparable<Entry> {
  private final byte[] bytes;
  final String name;
  final FileMode mode;
  final ObjectId id;

  Entry(byte[] name, FileMode mode, ObjectId id) {
    this.bytes = name;
    this.name = new Content(name).text();
    this.mode = mode;
    this.id = id;
  }

  /** In git's order. The zero id stands for an empty tree. */
  static List<Entry> in(Repository git, ObjectId tree) throws IOException {
    List<Entry> entries = new ArrayList<>();
    if (!tree.equals(ObjectId.zeroId())) {
      try (ObjectReader reader = git.newObjectReader()) {
        for (var line = new CanonicalTreeParser(null, reader, tree); !line.eof(); line.next(1)) {
          byte[] name = new byte[line.getNameLength()];
          line.getName(name, 0);
          entries.add(new Entry(name, line.getEntryFileMode(), line.getEntryObjectId()));
        }
      }
    }
    return entries;
  }

  boolean isFolder() {
    return FileMode.TREE.equals(mode.getBits());
  }

  /** Neither a link nor a submodule. */
  boolean isFile() {
    return (mode.getBits() & FileMode.TYPE_MASK) == FileMode.TYPE_FILE;
  }

  void addTo(TreeFormatter tree) {
    tree.append(bytes, mode, id);
  }

  @Override
  public int compareTo(Entry other) {
    return Paths.compare(
        bytes,
        0,
        bytes.length,
        mode.getBits(),
        other.bytes,
        0,
        other.bytes.length,
        other.mode.getBits());
  }
}
