package io.autoair.dagspec.python;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The task ids that Python text gives to {@code xcom_pull} as literals. */
public final class XcomReferences {
  private XcomReferences() {}

  /** The string nodes that name tasks of the same DAG. */
  public static List<Syntax> in(SyntaxTree tree) {
    List<Syntax> ids = new ArrayList<>();
    for (Syntax method : tree.all(SyntaxKind.ATTRIBUTE)) {
      Syntax call = method.parent();
      if (method.name().equals("xcom_pull") && method.isChildOf(SyntaxKind.CALL, 0)) {
        Syntax given = call.argument(0, "task_ids");
        Syntax dag = call.argument(1, "dag_id");
        if (given != null && (dag == null || dag.isNone())) {
          (given.isCollection() ? given.children() : List.of(given))
              .stream().filter(id -> id.is(SyntaxKind.STRING)).forEach(ids::add);
        }
      }
    }
    return ids;
  }

  /** The text with the new id in place of the old; unchanged if it has none, or does not parse. */
  public static String rename(String source, String oldId, String newId) {
    if (!source.contains("xcom_pull")) {
      return source;
    }
    try {
      SyntaxTree tree = SyntaxTree.ofStatements(source);
      Map<Syntax, String> literals = new LinkedHashMap<>();
      for (Syntax id : in(tree)) {
        if (id.name().equals(oldId)) {
          literals.put(id, tree.literalLike(id, newId));
        }
      }
      return literals.isEmpty() ? source : tree.replacing(literals);
    } catch (PythonSyntaxException e) {
      return source;
    }
  }
}
