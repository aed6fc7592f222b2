"""Turns a parameter's annotation into the forms of value that a spec may give it."""

from __future__ import annotations

import ast
import builtins
import contextlib
import datetime
import enum
import functools
import importlib
import importlib.util
import inspect
import os
import sys
import types
import typing
from collections import abc
from typing import Any

Form = str | dict[str, Any]
ANY: list[Form] = ["any"]

# In order: bool is an int, a datetime is a date, and a str is a collection.
SCALARS: tuple[tuple[type, str], ...] = (
    (type(None), "none"),
    (bool, "boolean"),
    (int, "integer"),
    (float, "number"),
    (str, "string"),
    (datetime.date, "datetime"),
    (datetime.time, "time"),
    (datetime.timedelta, "duration"),
)
# Recursive aliases, such as a JSON value's, end here.
MAX_DEPTH = 8


def public_path(cls: type) -> str:
    """The import that an Airflow 3 author writes for this class."""
    sdk = importlib.import_module("airflow.sdk")
    if cls.__name__ in sdk.__all__ and getattr(sdk, cls.__name__, None) is cls:
        return f"airflow.sdk.{cls.__name__}"
    return f"{cls.__module__}.{cls.__qualname__}"


@functools.cache
def _type_checking_statements(module: str) -> list[ast.stmt]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return [
        statement
        for block in tree.body
        if isinstance(block, ast.If) and ast.unparse(block.test).endswith("TYPE_CHECKING")
        for statement in block.body
    ]


class Scope(dict[str, Any]):
    """A module's names as a type checker sees them. A name that cannot be had is `Any`."""

    def __init__(self, module: str, extra: abc.Mapping[str, Any] | None = None) -> None:
        super().__init__(extra or {})
        self.module = module

    def __missing__(self, name: str) -> Any:
        self[name] = Any
        with contextlib.suppress(Exception, SystemExit):
            self[name] = self._find(name)
        return self[name]

    def _find(self, name: str) -> Any:
        module = importlib.import_module(self.module)
        for holder in (module, builtins):
            if hasattr(holder, name):
                return getattr(holder, name)
        for statement in _type_checking_statements(self.module):
            match statement:
                case ast.ImportFrom(module=source, names=names, level=level):
                    for alias in names:
                        if (alias.asname or alias.name) == name:
                            relative = "." * level + (source or "")
                            origin = importlib.util.resolve_name(relative, module.__package__)
                            return Scope(origin)[alias.name]
                case ast.Import(names=names):
                    for alias in names:
                        if (alias.asname or alias.name.partition(".")[0]) == name:
                            imported = importlib.import_module(alias.name)
                            return imported if alias.asname else sys.modules[name]
                case (
                    ast.Assign(targets=[ast.Name(id=target)], value=value)
                    | ast.AnnAssign(target=ast.Name(id=target), value=ast.expr() as value)
                ) if target == name:
                    return self.evaluate(ast.unparse(value))
        return importlib.import_module(f"{self.module}.{name}")

    def evaluate(self, source: str) -> Any:
        with contextlib.suppress(Exception):
            return eval(source, {}, self)
        return Any


def forms_of(annotation: Any, scope: Scope, depth: int = 0) -> list[Form]:
    """The forms that satisfy an annotation; whatever is not understood accepts anything."""
    if depth > MAX_DEPTH or annotation in (Any, object, inspect.Parameter.empty):
        return ANY

    def union(members: abc.Iterable[Any]) -> list[Form]:
        found: list[Form] = []
        for member in members:
            found += [form for form in forms_of(member, scope, depth + 1) if form not in found]
        return ANY if "any" in found else found

    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation is None:
        return ["none"]
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    if isinstance(annotation, str):
        return union([scope.evaluate(annotation)])
    if isinstance(annotation, typing.TypeVar):
        return union(annotation.__constraints__ or [annotation.__bound__ or Any])
    if isinstance(annotation, typing.NewType):
        return union([annotation.__supertype__])
    if type(annotation).__name__ == "TypeAliasType":
        return union([annotation.__value__])
    if origin in (typing.Union, types.UnionType):
        return union(arguments)
    if origin is typing.Annotated:
        return union(arguments[:1])
    if origin is typing.Literal:
        values = [value.value if isinstance(value, enum.Enum) else value for value in arguments]
        words = [value for value in values if isinstance(value, str)]
        others = union(type(value) for value in values if not isinstance(value, str))
        return [{"choice": words}, *others] if words else others

    cls = origin or annotation
    if not isinstance(cls, type):
        return ANY
    if container := _container(cls):
        items = arguments[1:] if container == "map" else [a for a in arguments if a is not ...]
        return [{container: union(items) or ANY}]
    return _class_forms(cls)


def _container(cls: type) -> str | None:
    if issubclass(cls, abc.Mapping):
        return "map"
    if cls.__module__ in ("builtins", "collections.abc"):
        for plain in (list, set, tuple):
            if issubclass(plain, cls):
                return plain.__name__
    return "set" if cls is frozenset else None


def _class_forms(cls: type) -> list[Form]:
    if cls.__name__ == "ArgNotSet":  # Airflow's marker for an argument that was left out.
        return []
    if issubclass(cls, enum.Enum):
        if issubclass(cls, str):
            return [{"choice": [member.value for member in cls]}]
        return [{"choice": [member.name for member in cls], "class": public_path(cls)}]
    for scalar, name in SCALARS:
        if issubclass(cls, scalar):
            return [name]
    if cls is os.PathLike:
        return ["string", {"instance": "os.PathLike"}]
    if cls in (abc.Callable, types.FunctionType):
        return ["callable"]
    # Anything of the right shape satisfies a protocol, but timetables always derive from theirs.
    structural = getattr(cls, "_is_protocol", False) and cls.__name__ != "Timetable"
    if structural or cls.__module__ in ("collections.abc", "numbers", "typing"):
        return ANY
    return [{"instance": public_path(cls)}]
