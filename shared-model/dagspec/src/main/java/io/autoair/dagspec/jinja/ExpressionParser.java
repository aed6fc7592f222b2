package io.autoair.dagspec.jinja;

import io.autoair.dagspec.jinja.Operand.Chain;
import io.autoair.dagspec.jinja.Operand.Opaque;
import io.autoair.dagspec.jinja.Operand.Sequence;
import io.autoair.dagspec.jinja.Operand.Text;
import io.autoair.dagspec.jinja.Token.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Jinja's expressions. Nothing is evaluated, so binary operators need no precedence. */
final class ExpressionParser {
  private static final Set<String> TESTS_THAT_TAKE_UNDEFINED =
      Set.of(
          "defined undefined none string number integer float boolean true false mapping sameas sequence callable"
              .split(" "));

  private final Tokens tokens;
  private final Needs needs;

  ExpressionParser(Tokens tokens, Needs needs) {
    this.tokens = tokens;
    this.needs = needs;
  }

  /** One expression, or several with commas between. */
  Operand tuple(boolean allowIf) {
    Operand first = allowIf ? expression() : logic();
    if (!tokens.at(",")) {
      return first;
    }
    List<Operand> items = new ArrayList<>(List.of(first));
    while (tokens.skip(",") && !atTupleEnd()) {
      items.add(allowIf ? expression() : logic());
    }
    return new Sequence(items);
  }

  boolean atTupleEnd() {
    return tokens.at("}}") || tokens.at("%}") || tokens.at(")");
  }

  Operand expression() {
    int variables = needs.variableCount();
    int start = tokens.current().start();
    Operand first = logic();
    if (!tokens.at("if")) {
      return first;
    }
    needs.makeConditional(variables, start);
    int outside = needs.branches;
    boolean insideIf = needs.insideIf;
    needs.insideIf = true;
    while (tokens.skip("if")) {
      logic();
      needs.branches++;
      if (tokens.skip("else")) {
        logic();
      }
    }
    needs.branches = outside;
    needs.insideIf = insideIf;
    return Opaque.OTHER;
  }

  private Operand logic() {
    tokens.enter();
    Operand result = comparison();
    while (tokens.skip("and") || tokens.skip("or")) {
      needs.branches++;
      comparison();
      needs.branches--;
      result = Opaque.OTHER;
    }
    tokens.leave();
    return result;
  }

  private Operand comparison() {
    boolean negated = false;
    while (tokens.skip("not")) {
      negated = true;
    }
    Operand result = unary();
    while (true) {
      if (tokens.skip("in") || tokens.skip("not", "in")) {
        if (unary() instanceof Chain container && result instanceof Text key) {
          needs.probe(container, container.links.size() - 1, key.word());
        }
      } else if (isBinaryOperator(tokens.current())) {
        tokens.take();
        unary();
      } else {
        return negated ? Opaque.OTHER : result;
      }
      result = Opaque.OTHER;
    }
  }

  private static boolean isBinaryOperator(Token token) {
    return switch (token.syntax()) {
      case "==", "!=", "<", "<=", ">", ">=", "+", "-", "~", "*", "/", "//", "%", "**" -> true;
      default -> false;
    };
  }

  private Operand unary() {
    boolean signed = false;
    while (tokens.skip("-") || tokens.skip("+")) {
      signed = true;
    }
    Operand operand = postfix(primary());
    Operand result = signed ? Opaque.OTHER : operand;
    while (true) {
      if (tokens.skip("|")) {
        filter(result);
        result = Opaque.OTHER;
      } else if (tokens.skip("is")) {
        test(result);
        result = Opaque.OTHER;
      } else if (tokens.at("(")) {
        result = call(result);
      } else {
        return result;
      }
    }
  }

  void filter(Operand input) {
    Word name = dottedName();
    needs.filter(name);
    int outside = needs.branches;
    if (name.text().equals("default") || name.text().equals("d")) {
      needs.tolerate(input);
      needs.branches++;
    }
    if (tokens.at("(")) {
      arguments();
    }
    needs.branches = outside;
  }

  private void test(Operand input) {
    tokens.skip("not");
    Word name = dottedName();
    needs.test(name);
    if (TESTS_THAT_TAKE_UNDEFINED.contains(name.text())) {
      needs.tolerate(input);
    }
    if (tokens.at("(")) {
      arguments();
    } else if (tokens.at("is")) {
      throw tokens.error("tests cannot be chained with 'is'; join them with 'and'");
    } else if (tokens.at(Kind.SYMBOL)
        ? tokens.at("[") || tokens.at("{")
        : !tokens.at("else") && !tokens.at("or") && !tokens.at("and")) {
      postfix(primary());
    }
  }

  private Word dottedName() {
    Word first = tokens.name();
    StringBuilder name = new StringBuilder(first.text());
    while (tokens.skip(".")) {
      name.append('.').append(tokens.name().text());
    }
    return new Word(name.toString(), first.start());
  }

  private Operand primary() {
    if (tokens.at(Kind.NAME)) {
      Word name = tokens.take().word();
      Operand constant = constant(name.text());
      return constant == null ? needs.variable(name) : constant;
    }
    if (tokens.at(Kind.STRING)) {
      Word text = tokens.take().word();
      Operand result = text.text().indexOf('\\') < 0 ? new Text(text) : Opaque.OTHER;
      for (; tokens.at(Kind.STRING); tokens.take()) {
        result = Opaque.OTHER;
      }
      return result;
    }
    if (tokens.at(Kind.INTEGER) || tokens.at(Kind.FLOAT)) {
      tokens.take();
      return Opaque.OTHER;
    }
    return bracketed();
  }

  static @Nullable Operand constant(String name) {
    return switch (name) {
      case "none", "None" -> Opaque.NONE;
      case "true", "True", "false", "False" -> Opaque.OTHER;
      default -> null;
    };
  }

  private Operand bracketed() {
    if (tokens.skip("(")) {
      Operand inside = tokens.at(")") ? Opaque.OTHER : tuple(true);
      tokens.expect(")");
      return inside;
    }
    if (tokens.skip("[")) {
      List<Operand> items = new ArrayList<>();
      commaSeparated("]", () -> items.add(expression()));
      return new Sequence(items);
    }
    if (!tokens.skip("{")) {
      throw tokens.expected("a value");
    }
    commaSeparated(
        "}",
        () -> {
          expression();
          tokens.expect(":");
          expression();
        });
    return Opaque.OTHER;
  }

  private void commaSeparated(String closer, Runnable item) {
    while (!tokens.skip(closer)) {
      item.run();
      if (!tokens.at(closer) && !tokens.skip(",")) {
        throw tokens.expected("',' or '" + closer + "'");
      }
    }
  }

  private Operand postfix(Operand start) {
    Operand result = start;
    while (true) {
      if (tokens.skip(".")) {
        if (tokens.at(Kind.INTEGER)) {
          tokens.take();
          result = Opaque.OTHER;
        } else {
          result = link(result, tokens.name());
        }
      } else if (tokens.skip("[")) {
        result = subscript() instanceof Text key ? link(result, key.word()) : Opaque.OTHER;
      } else if (tokens.at("(")) {
        result = call(result);
      } else {
        return result;
      }
    }
  }

  private static Operand link(Operand owner, Word name) {
    if (owner instanceof Chain chain) {
      chain.links.add(name);
      return chain;
    }
    return Opaque.OTHER;
  }

  private Operand subscript() {
    if (tokens.skip("]")) {
      return Opaque.OTHER;
    }
    Operand key = tokens.at(":") ? Opaque.OTHER : expression();
    for (int colons = 0; colons < 2 && tokens.skip(":"); colons++) {
      if (!tokens.at(":") && !tokens.at("]")) {
        expression();
      }
      if (tokens.skip("]")) {
        return Opaque.OTHER;
      }
      if (colons == 1 || !tokens.at(":")) {
        throw tokens.expected("']'");
      }
    }
    while (tokens.skip(",")) {
      expression();
      key = Opaque.OTHER;
    }
    tokens.expect("]");
    return key;
  }

  private Operand call(Operand callee) {
    Arguments arguments = arguments();
    if (callee instanceof Chain chain) {
      chain.called = true;
      int owner = chain.links.size() - 2;
      String method = owner < 0 ? "" : chain.last().text();
      if (method.equals("xcom_pull")) {
        pull(arguments);
      } else if (method.equals("get") && arguments.get(0, "key") instanceof Text key) {
        needs.probe(chain, owner, key.word());
      }
    }
    return Opaque.CALL;
  }

  private void pull(Arguments arguments) {
    Operand dag = arguments.get(1, "dag_id");
    boolean ownDag =
        dag == Opaque.NONE
            || (dag instanceof Chain chain
                && chain.links.size() == 2
                && chain.last().text().equals("dag_id")
                && Set.of("dag", "dag_run", "task", "ti", "task_instance")
                    .contains(chain.links.get(0).text()));
    if (!ownDag && !(dag instanceof Text)) {
      return;
    }
    String dagId = dag instanceof Text text ? text.word().text() : null;
    Operand ids = arguments.get(0, "task_ids");
    for (Operand id : ids instanceof Sequence several ? several.items() : List.of(ids)) {
      if (id instanceof Text text) {
        needs.pull(new Template.Pull(text.word(), dagId));
      }
    }
  }

  /** A call's arguments. Those that are unpacked go by the names {@code *} and {@code **}. */
  private record Arguments(List<Operand> positional, Map<String, Operand> named) {
    Operand get(int position, String name) {
      boolean unpacks = named.containsKey("*") || named.containsKey("**");
      return position < positional.size()
          ? positional.get(position)
          : named.getOrDefault(name, unpacks ? Opaque.OTHER : Opaque.NONE);
    }
  }

  private Arguments arguments() {
    Arguments arguments = new Arguments(new ArrayList<>(), new HashMap<>());
    tokens.expect("(");
    commaSeparated(")", () -> argument(arguments));
    return arguments;
  }

  private void argument(Arguments arguments) {
    boolean keyword = tokens.at(Kind.NAME) && tokens.followedBy("=");
    if (!keyword && !tokens.at("*") && !tokens.at("**")) {
      if (!arguments.named().isEmpty()) {
        throw tokens.error("a positional argument follows a named one; name it or move it forward");
      }
      arguments.positional().add(expression());
      return;
    }
    if (arguments.named().containsKey("**")) {
      throw tokens.error("an argument follows '**'; move it forward");
    }
    if (arguments.named().containsKey(tokens.current().text())) {
      throw tokens.error(tokens.current().described() + " is passed twice; remove one");
    }
    String name = tokens.take().text();
    if (keyword) {
      tokens.take();
    }
    arguments.named().put(name, expression());
  }
}
