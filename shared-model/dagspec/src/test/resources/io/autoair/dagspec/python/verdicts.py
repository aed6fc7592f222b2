"""Prints Python texts, each with what CPython makes of it: an error, or its undefined globals."""

import ast
import builtins
import json
import random
import re
import symtable
import sysconfig
import warnings
from collections.abc import Iterator
from pathlib import Path

# The grammar allows each of these; most are refused later, by the compiler.
SUBTLE = [
    "return",
    "yield",
    "await x",
    "break",
    "for x in y: pass\nelse: continue",
    "while x:\n def f(): break",
    "while x:\n try: pass\n except* E: break",
    "while x:\n try: pass\n finally: continue",
    "def f(a, *, a): pass",
    "def f[T, T](): pass",
    "def f[T](x: T) -> T: return T",
    "f(a=1, b=2, a=3)",
    "f(a=1, **b, **c)",
    "class A(a=1, a=2): pass",
    "nonlocal x",
    "def f():\n nonlocal x",
    "def f(x):\n global x",
    "def f():\n print(x)\n global x",
    "def f():\n from os import *",
    "def f():\n async with x: pass",
    "def f(): return [x async for x in y]",
    "def f(): return (x async for x in y)",
    "def f(): return [(yield) for x in y]",
    "async def f(): return [await x for x in y]",
    "async def f(): return lambda: await x",
    "async def f(): yield from x",
    "async def f():\n yield\n return 1",
    "[x := 1 for x in y]",
    "*a = b",
    "*a, *b = c",
    "*a.b, *c.d = e",
    "x = *a",
    "x = *a, *b",
    "x[*a]",
    "__debug__ = 1",
    "x.__debug__ = 1",
    "try: pass\nexcept: pass\nexcept E: pass",
    "x = 1\nfrom __future__ import annotations",
    "from __future__ import braces",
    "match x:\n case a: pass\n case 1: pass",
    "match x:\n case a if a: pass\n case 1: pass",
    "match x:\n case [a, a]: pass",
    "match x:\n case [a] | [b]: pass",
    "match x:\n case [*a, *b]: pass",
    "match x:\n case {'k': a, 'k': b}: pass",
    "match x:\n case A(k=a, k=b): pass",
    "".join(" " * depth + "while x:\n" for depth in range(25)) + " " * 25 + "pass",
    "x = " + "1" * 5000,
    "x = '\0'",
    "x = '\\N{BULLET}'",
    "x = '\\N{NO SUCH}'",
    "print 'x'",
]
DAMAGE = ["", "return ", "yield ", "await ", "break", "lambda ", 'f"', ":=", *"*,:()[]{}'\\\n=#é"]


def definitions(rng: random.Random) -> Iterator[str]:
    """Top-level functions and classes of Airflow's own source."""
    package = Path(sysconfig.get_path("purelib"), "airflow")
    for file in rng.sample(sorted(package.rglob("*.py")), 200):
        text = file.read_text()
        lines = text.split("\n")
        for node in ast.parse(text).body:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                yield "\n".join(lines[node.lineno - 1 : node.end_lineno])


def damaged(source: str, rng: random.Random) -> str:
    tokens = re.findall(r"\w+|\s+|.", source)
    tokens[rng.randrange(1, len(tokens))] = rng.choice(DAMAGE)
    return "".join(tokens)


def undefined_globals(source: str) -> str:
    # Python 3.12 merges a comprehension's table into its function's; a generator keeps its own.
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.DictComp):
            vars(node)["elt"] = ast.Tuple([node.key, node.value])
        if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp):
            node.__class__ = ast.GeneratorExp  # type: ignore[assignment]
    tables = [symtable.symtable(ast.unparse(tree), "case", "exec")]
    read, bound = set(), {*dir(builtins), "__file__", "__class__"}
    for table in tables:
        tables += table.get_children()
        for symbol in filter(symtable.Symbol.is_global, table.get_symbols()):
            if symbol.is_assigned() or symbol.is_imported():
                bound.add(symbol.get_name())
            elif symbol.is_referenced():
                read.add(symbol.get_name())
    return " ".join(sorted(read - bound))


def verdict(source: str) -> dict[str, str]:
    try:
        compile(source, "case", "exec", dont_inherit=True)
    except SyntaxError as error:
        return {"source": source, "error": error.msg}
    return {"source": source}


def main() -> None:
    warnings.simplefilter("ignore")
    rng = random.Random(7)
    real = list(definitions(rng))
    short = [source for source in real if len(source) < 800]
    cases = [{"source": source, "free": undefined_globals(source)} for source in real]
    cases += map(verdict, SUBTLE + [damaged(rng.choice(short), rng) for _ in range(3000)])
    print(json.dumps(cases))


main()
