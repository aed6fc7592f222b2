package io.autoair.dagspec.generation;

import io.autoair.dagspec.python.PythonExpression;
import java.util.List;

/**
 * A Python expression that prints as {@code ruff format} leaves it: on one line if it fits, else
 * with one item on each line and a trailing comma, which a formatter keeps.
 */
sealed interface Py {
  /** The width of what never goes on one line. */
  int WIDE = 1_000;

  /** Columns on one line, at most {@link #WIDE}. Never too low for text outside ASCII. */
  int width();

  /** Prints at the end of {@code out}, where {@code trailing} more columns will follow. */
  void print(Printer out, int trailing);

  static Py text(String text) {
    return new Atom(Literals.text(text), false);
  }

  static Py name(String checkedName) {
    return new Atom(checkedName, false);
  }

  static Py number(long number) {
    return name(Long.toString(number));
  }

  static Py keyword(String checkedName, Py value) {
    return new Labelled(checkedName + "=", value);
  }

  static Py call(String target, List<Py> arguments) {
    return new Brackets(target + "(", arguments, ")", false);
  }

  /** A call with one argument on each line, so that a change to one is a diff of one line. */
  static Py tallCall(String target, List<Py> arguments) {
    return new Brackets(target + "(", arguments, ")", arguments.size() > 1);
  }

  /** Source with no place to break; or with {@code breakable}, none that we lay out ourselves. */
  record Atom(String source, boolean breakable) implements Py {
    @Override
    public int width() {
      return Printer.columns(source);
    }

    @Override
    public void print(Printer out, int trailing) {
      if (breakable && !out.fits(width() + trailing)) {
        out.keepAsWritten();
      }
      out.append(source);
    }
  }

  /** The author's own expression. */
  record Code(PythonExpression code) implements Py {
    @Override
    public int width() {
      return Printer.columns(code.source());
    }

    @Override
    public void print(Printer out, int trailing) {
      if (!code.source().matches("[A-Za-z_][\\w.]*")) {
        out.keepAsWritten();
      }
      out.append(code.continuedAt(out.indent()));
    }
  }

  record Labelled(String label, Py value) implements Py {
    @Override
    public int width() {
      return Math.min(WIDE, Printer.columns(label) + value.width());
    }

    @Override
    public void print(Printer out, int trailing) {
      out.append(label);
      value.print(out, trailing);
    }
  }

  record Brackets(String open, List<Py> items, String close, boolean tall) implements Py {
    @Override
    public int width() {
      int width = tall ? WIDE : Printer.columns(open) + close.length() - (items.isEmpty() ? 0 : 2);
      for (int index = 0; index < items.size() && width < WIDE; index++) {
        width += items.get(index).width() + 2;
      }
      return Math.min(WIDE, width);
    }

    @Override
    public void print(Printer out, int trailing) {
      print(out, items.isEmpty() || out.fits(width() + trailing));
    }

    private void print(Printer out, boolean flat) {
      out.append(open);
      if (flat) {
        for (int index = 0; index < items.size(); index++) {
          out.append(index == 0 ? "" : ", ");
          items.get(index).print(out, 0);
        }
        out.append(close);
        return;
      }
      out.indented(
          () -> {
            for (Py item : items) {
              out.newLine();
              item.print(out, 1);
              out.append(",");
            }
          });
      out.newLine();
      // A tuple of one has its comma already.
      out.append(close.substring(close.length() - 1));
    }
  }

  /** Calls on one another's result, as in {@code X.partial(...).expand(...)}. */
  record Chain(List<Py> calls) implements Py {
    @Override
    public int width() {
      return Math.min(WIDE, calls.stream().mapToInt(Py::width).sum());
    }

    @Override
    public void print(Printer out, int trailing) {
      boolean flat = out.fits(width() + trailing);
      if (!flat && calls.size() > 2) {
        out.keepAsWritten();
      }
      for (Py call : calls) {
        Brackets brackets = (Brackets) call;
        brackets.print(out, flat || brackets.items().isEmpty());
      }
    }
  }
}
