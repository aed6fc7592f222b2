"""Works out which keywords a class accepts, by following `**kwargs` up through its ancestors."""

from __future__ import annotations

import ast
import datetime
import enum
import functools
import inspect
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

SECRET_NAME = re.compile("password|secret|token|api_?key", re.IGNORECASE)


@dataclass
class Forwarding:
    """What a function does with its `**kwargs`."""

    forwards: bool = False
    # It takes keywords that cannot be named from its source.
    open_ended: bool = False
    # Passed on beside `**kwargs`: a caller who gives one too gets a TypeError.
    supplied: set[str] = field(default_factory=set)
    defaulted: set[str] = field(default_factory=set)
    popped: set[str] = field(default_factory=set)


@functools.cache
def syntax_of(function: Callable[..., Any]) -> ast.FunctionDef | None:
    """A function's definition; None for one that is generated or compiled."""
    try:
        node = ast.parse(textwrap.dedent(inspect.getsource(inspect.unwrap(function)))).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    return node if isinstance(node, ast.FunctionDef) else None


def forwarding_of(function: Callable[..., Any], callee: str) -> Forwarding:
    """Reads how `function` hands its keywords to the function or method named `callee`."""
    parameters = inspect.signature(function).parameters
    rest = next((p.name for p in parameters.values() if p.kind is p.VAR_KEYWORD), None)
    if rest is None:
        return Forwarding()
    definition = syntax_of(function)
    if definition is None:
        return Forwarding(forwards=True, open_ended=True)
    result = Forwarding()
    for node in ast.walk(definition):
        match node:
            case ast.Subscript(ast.Name(name), ast.Constant(str(key)), ast.Store()) if name == rest:
                result.defaulted.add(key)
            case ast.Call(ast.Attribute(ast.Name(name), method), arguments) if name == rest:
                match method, arguments:
                    case "pop", [ast.Constant(str(key)), *_]:
                        result.popped.add(key)
                    case "pop", _:
                        result.open_ended = True
                    case "setdefault", [ast.Constant(str(key)), *_]:
                        result.defaulted.add(key)
                    case "update", _:
                        result.defaulted.update(k.arg for k in node.keywords if k.arg)
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name)) if name == callee:
                spread = [ast.unparse(k.value) for k in node.keywords if k.arg is None]
                if spread:
                    result.forwards = True
                    result.open_ended |= rest not in spread
                    result.supplied.update(k.arg for k in node.keywords if k.arg)
    result.supplied -= result.popped | parameters.keys()
    result.open_ended |= not result.forwards
    return result


def constructor_of(cls: type) -> Callable[..., Any] | None:
    """The constructor that this class itself defines."""
    own = vars(cls).get("__init__")
    if not inspect.isfunction(own):
        return None
    # Airflow's metaclass re-wraps an inherited constructor in a class with several bases.
    inherited = (vars(base).get("__init__") for base in cls.__mro__[1:])
    function: Callable[..., Any] = inspect.unwrap(own)
    if any(inspect.isfunction(other) and inspect.unwrap(other) is function for other in inherited):
        return None
    return None if function.__module__ == "typing" else function


def default_of(function: Callable[..., Any], parameter: inspect.Parameter) -> str | None:
    """Python's spelling of a default, when it is plain data that cannot be a credential."""
    value = parameter.default
    if isinstance(value, enum.Enum):
        value = value.value
    if isinstance(value, datetime.timedelta):
        return f"timedelta(seconds={value.total_seconds():.15g})"
    if not (value is None or isinstance(value, bool | int | float | str | list | tuple | dict)):
        return None
    holds_text = value and not isinstance(value, bool | int | float)
    if holds_text and (
        SECRET_NAME.search(parameter.name) or _is_computed(function, parameter.name)
    ):
        return None
    try:
        ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        return None
    return repr(value)


def _is_computed(function: Callable[..., Any], name: str) -> bool:
    """Whether the default is a call or a look-up, which may read this machine's environment."""
    definition = syntax_of(function)
    if definition is None:
        return False
    given = definition.args
    pairs = [
        *zip(reversed(given.args), reversed(given.defaults), strict=False),
        *zip(given.kwonlyargs, given.kw_defaults, strict=True),
    ]
    return any(p.arg == name and isinstance(d, ast.Call | ast.Subscript) for p, d in pairs)


def cannot_run(cls: type, entry: str) -> bool:
    """Whether the method `entry`, or one that it calls, is left for a subclass to write."""
    if inspect.isabstract(cls):
        return True
    definition = syntax_of(getattr(cls, entry))
    if definition is None:
        return False
    if _sole_raise(definition):
        return True
    for node in ast.walk(definition):
        match node:
            case ast.Call(ast.Attribute(ast.Name("self"), name)):
                method = getattr(cls, name, None)
                called = syntax_of(method) if inspect.isfunction(method) else None
                if called and re.search("NotImplementedError|Override me", _sole_raise(called)):
                    return True
    return False


def _sole_raise(definition: ast.FunctionDef) -> str:
    body = definition.body[1:] if ast.get_docstring(definition) else definition.body
    return ast.unparse(body[0]) if len(body) == 1 and isinstance(body[0], ast.Raise) else ""
