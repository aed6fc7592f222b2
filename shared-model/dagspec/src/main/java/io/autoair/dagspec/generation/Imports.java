package io.autoair.dagspec.generation;

import io.autoair.dagspec.python.Import;
import io.autoair.dagspec.python.PythonNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** The file's imports, in the order and layout of isort's defaults. */
final class Imports {
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Comparator<Import> ORDER =
      Comparator.comparingInt(Imports::section)
          .thenComparing(statement -> statement.name() != null)
          .thenComparing(statement -> natural(statement.module().toLowerCase(Locale.ROOT)))
          .thenComparing(Import::module)
          .thenComparingInt(Imports::rank)
          .thenComparing(statement -> natural(member(statement).toLowerCase(Locale.ROOT)))
          .thenComparing(Imports::member)
          .thenComparing(statement -> Objects.requireNonNullElse(statement.alias(), ""));

  private final Set<Import> statements = new LinkedHashSet<>();

  void add(Import statement) {
    statements.add(statement);
  }

  void print(Printer out) {
    // Plain names from one module share a statement, which sorts as its first name does.
    Map<String, List<Import>> lines = new LinkedHashMap<>();
    for (Import statement : statements.stream().sorted(ORDER).toList()) {
      boolean shares = statement.name() != null && statement.alias() == null && !statement.isStar();
      lines
          .computeIfAbsent(
              shares ? statement.module() : statement.statement(), key -> new ArrayList<>())
          .add(statement);
    }
    int section = -1;
    for (List<Import> line : lines.values()) {
      Import first = line.get(0);
      out.blankLines(section >= 0 && section != section(first) ? 1 : 0);
      section = section(first);
      print(line, out);
    }
  }

  private static void print(List<Import> line, Printer out) {
    Import first = line.get(0);
    if (first.name() == null || first.isStar()) {
      out.line(first.statement());
      return;
    }
    String start = "from " + first.module() + " import ";
    List<String> names =
        line.stream()
            .map(each -> member(each) + (each.alias() == null ? "" : " as " + each.alias()))
            .toList();
    if (Printer.columns(start + String.join(", ", names)) <= Printer.LINE) {
      out.line(start + String.join(", ", names));
    } else {
      out.line(start + "(");
      out.indented(() -> names.forEach(name -> out.line(name + ",")));
      out.line(")");
    }
  }

  private static int section(Import statement) {
    if (statement.module().equals("__future__")) {
      return 0;
    }
    if (statement.module().startsWith(".")) {
      return 3;
    }
    return PythonNames.isStandardModule(statement.topPackage()) ? 1 : 2;
  }

  /** A star, then constants, then classes, then the rest. */
  private static int rank(Import statement) {
    String name = member(statement);
    if (statement.isStar() || name.isEmpty()) {
      return 0;
    }
    boolean upper =
        name.chars().noneMatch(Character::isLowerCase)
            && name.chars().anyMatch(Character::isUpperCase);
    if (upper && name.length() > 1) {
      return 1;
    }
    return Character.isUpperCase(name.charAt(0)) ? 2 : 3;
  }

  private static String member(Import statement) {
    return Objects.requireNonNullElse(statement.name(), "");
  }

  /** Pads numbers, so that {@code s3} sorts before {@code s10}. */
  private static String natural(String name) {
    return DIGITS
        .matcher(name)
        .replaceAll(
            digits -> "0".repeat(Math.max(0, 12 - digits.group().length())) + digits.group());
  }
}
