package io.autoair.dagspec.jinja;

import io.autoair.dagspec.finding.Spelling;
import io.autoair.dagspec.jinja.Operand.Opaque;
import io.autoair.dagspec.jinja.Token.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Jinja's tags, with {@code do}, the one extension that Airflow turns on. */
final class StatementParser {
  private static final List<String> TAGS =
      List.of(
          "if for set with macro call filter block autoescape extends include import from print do raw"
              .split(" "));

  private final Tokens tokens;
  private final Needs needs = new Needs();
  private final ExpressionParser expressions;
  private final Set<String> blocks = new HashSet<>();
  private int scopes;
  private int loops;

  StatementParser(String source) {
    tokens = new Tokens(source);
    expressions = new ExpressionParser(tokens, needs);
  }

  Template template() {
    statementsUntil(List.of());
    return needs.toTemplate();
  }

  /** Reads up to and including one of these tag names, and returns it; nothing at the end. */
  private String statementsUntil(List<String> ends) {
    while (!tokens.at(Kind.END)) {
      if (tokens.take().is("{{")) {
        expressions.tuple(true);
        tokens.expect("}}");
      } else if (ends.contains(tokens.current().syntax())) {
        return tokens.take().text();
      } else {
        statement(ends);
        tokens.expect("%}");
      }
    }
    return "";
  }

  /** The rest of an opening tag and its body, up to one of the ends, the last of which closes. */
  private String body(String... ends) {
    int opened = tokens.tagStart();
    tokens.enter();
    tokens.skip(":");
    tokens.expect("%}");
    String end = statementsUntil(List.of(ends));
    if (end.isEmpty()) {
      String fix = "this block is never closed; add {% " + ends[ends.length - 1] + " %}";
      throw new SyntaxError.Thrown(new SyntaxError(opened, opened, fix));
    }
    tokens.leave();
    return end;
  }

  /** A body whose assignments end with it, and that alone sees these names. */
  private String scopedBody(List<String> names, String... ends) {
    int scope = needs.openScope();
    names.forEach(needs::bind);
    boolean insideIf = needs.insideIf;
    needs.insideIf = false;
    scopes++;
    String end = body(ends);
    scopes--;
    needs.insideIf = insideIf;
    needs.closeScope(scope);
    return end;
  }

  private void statement(List<String> ends) {
    Word tag = tokens.name();
    switch (tag.text()) {
      case "if" -> conditional();
      case "for" -> loop();
      case "set" -> assignment();
      case "with" -> with();
      case "macro" -> {
        needs.bind(assignable(tokens.name()));
        macroBody(parameters(), "endmacro");
      }
      case "call" -> {
        List<String> parameters = tokens.at("(") ? parameters() : new ArrayList<>();
        if (expressions.expression() != Opaque.CALL) {
          throw tokens.error("'call' needs a call; write {% call name() %}");
        }
        macroBody(parameters, "endcall");
      }
      case "filter" -> {
        expressions.filter(Opaque.OTHER);
        filteredBody("endfilter");
      }
      case "block" -> block();
      case "autoescape" -> {
        expressions.expression();
        scopedBody(List.of(), "endautoescape");
      }
      case "extends" -> {
        if (scopes > 0) {
          throw tokens.error("'extends' stands inside a block; move it to the top");
        }
        need(expressions.expression());
      }
      case "include" -> {
        Operand file = expressions.expression();
        if (!tokens.skip("ignore", "missing")) {
          need(file);
        }
        skipContext();
      }
      case "import" -> {
        need(expressions.expression());
        tokens.expect("as");
        needs.bind(assignable(tokens.name()));
        skipContext();
      }
      case "from" -> importedNames();
      case "print" -> untilTagEnd(expressions::expression);
      case "do" -> expressions.tuple(true);
      default -> throw tokens.error(unknownTag(tag.text(), ends));
    }
  }

  private static String unknownTag(String name, List<String> ends) {
    boolean closes = name.startsWith("end") || name.equals("else") || name.equals("elif");
    List<String> possible = new ArrayList<>(ends);
    if (!closes) {
      possible.addAll(TAGS);
    }
    String otherwise =
        ends.isEmpty()
            ? "remove it, or open its block before it"
            : "the open block ends with '" + ends.get(ends.size() - 1) + "'";
    return "Jinja has no tag '%.60s' here; %s"
        .formatted(
            name,
            Spelling.nearest(name, possible)
                .filter(near -> !near.equals(name))
                .map(near -> "did you mean '" + near + "'?")
                .orElse(closes ? otherwise : "use one of " + String.join(", ", possible)));
  }

  private void conditional() {
    boolean insideIf = needs.insideIf;
    needs.insideIf = true;
    expressions.tuple(false);
    needs.branches++;
    String end = body("elif", "else", "endif");
    while (end.equals("elif")) {
      expressions.tuple(false);
      end = body("elif", "else", "endif");
    }
    if (end.equals("else")) {
      body("endif");
    }
    needs.branches--;
    needs.insideIf = insideIf;
  }

  private void loop() {
    loops++;
    List<String> names = targets(false);
    tokens.expect("in");
    expressions.tuple(false);
    needs.branches++;
    int scope = needs.openScope();
    names.forEach(needs::bind);
    if (tokens.skip("if")) {
      expressions.expression();
    }
    tokens.skip("recursive");
    String end = scopedBody(List.of("loop"), "else", "endfor");
    needs.closeScope(scope);
    if (end.equals("else")) {
      scopedBody(List.of(), "endfor");
    }
    needs.branches--;
    loops--;
  }

  private void assignment() {
    List<String> names = targets(true);
    if (tokens.skip("=")) {
      assigned(expressions.tuple(true));
    } else {
      filteredBody("endset");
    }
    names.forEach(needs::bind);
  }

  /** An undefined value can be assigned: only a later use of the new name fails. */
  private static void assigned(Operand value) {
    if (value instanceof Operand.Chain chain) {
      chain.conditional = true;
    }
  }

  private void filteredBody(String end) {
    while (tokens.skip("|")) {
      expressions.filter(Opaque.OTHER);
    }
    scopedBody(List.of(), end);
  }

  private void with() {
    List<String> names = new ArrayList<>();
    untilTagEnd(
        () -> {
          names.addAll(targets(false));
          tokens.expect("=");
          assigned(expressions.expression());
        });
    scopedBody(names, "endwith");
  }

  private void untilTagEnd(Runnable item) {
    for (boolean first = true; !tokens.at("%}"); first = false) {
      if (!first) {
        tokens.expect(",");
      }
      item.run();
    }
  }

  private List<String> parameters() {
    Set<String> names = new HashSet<>();
    boolean defaults = false;
    tokens.expect("(");
    int scope = needs.openScope();
    needs.branches++;
    while (!tokens.skip(")")) {
      if (!names.isEmpty()) {
        tokens.expect(",");
      }
      String name = assignable(tokens.name());
      if (!names.add(name)) {
        throw tokens.error("two parameters have the same name; rename one");
      }
      needs.bind(name);
      if (tokens.skip("=")) {
        expressions.expression();
        defaults = true;
      } else if (defaults) {
        throw tokens.error("a parameter with no default follows one that has one; move it forward");
      }
    }
    needs.branches--;
    needs.closeScope(scope);
    return new ArrayList<>(names);
  }

  private void macroBody(List<String> parameters, String end) {
    parameters.addAll(List.of("caller", "varargs", "kwargs"));
    needs.branches++;
    needs.macros++;
    scopedBody(parameters, end);
    needs.macros--;
    needs.branches--;
  }

  private void block() {
    String name = tokens.name().text();
    if (!blocks.add(name)) {
      throw tokens.error("two blocks have the same name; rename one");
    }
    tokens.skip("scoped");
    tokens.skip("required");
    scopedBody(List.of("super"), "endblock");
    tokens.skip(name);
  }

  private void importedNames() {
    need(expressions.expression());
    tokens.expect("import");
    while (!skipContext()) {
      String name = assignable(tokens.name());
      if (name.startsWith("_")) {
        throw tokens.error("a name that starts with '_' cannot be imported; rename it");
      }
      needs.bind(tokens.skip("as") ? assignable(tokens.name()) : name);
      if (skipContext() || !tokens.skip(",")) {
        return;
      }
    }
  }

  private boolean skipContext() {
    return tokens.skip("with", "context") || tokens.skip("without", "context");
  }

  private void need(Operand file) {
    if (file instanceof Operand.Text text) {
      needs.include(text.word());
    }
  }

  /** The names on the left of an assignment. Only {@code set} takes {@code namespace.name}. */
  private List<String> targets(boolean allowNamespace) {
    tokens.enter();
    List<String> names = new ArrayList<>();
    do {
      if (tokens.skip("(")) {
        names.addAll(tokens.at(")") ? List.of() : targets(false));
        tokens.expect(")");
        continue;
      }
      Word name = tokens.name();
      if (allowNamespace && tokens.skip(".")) {
        assignable(name);
        needs.variable(name);
        tokens.name();
      } else if (loops > 0 && name.text().equals("loop")) {
        throw tokens.error("'loop' is Jinja's own inside a loop; choose another name");
      } else {
        names.add(assignable(name));
      }
    } while (tokens.skip(",") && !expressions.atTupleEnd());
    tokens.leave();
    return names;
  }

  private String assignable(Word name) {
    if (ExpressionParser.constant(name.text()) != null) {
      throw tokens.error("'" + name.text() + "' is a constant; choose another name");
    }
    return name.text();
  }
}
