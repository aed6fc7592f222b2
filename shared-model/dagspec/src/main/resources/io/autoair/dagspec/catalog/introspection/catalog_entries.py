"""Describes classes and task decorators as entries of the catalog."""

from __future__ import annotations

import importlib
import inspect
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from catalog_constructors import Forwarding, constructor_of, default_of, forwarding_of
from catalog_types import ANY, Form, Scope, forms_of, public_path

# Where Airflow's annotations say less, or more, than what its constructors accept.
CORRECTIONS = json.loads(Path(__file__).with_name("corrections.json").read_text())
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
Entry = dict[str, Any]


class Entries:
    """Builds entries. A constructor's parameters are kept once, in `signatures`."""

    def __init__(self, weight_rules: list[str], summaries: bool) -> None:
        self.sdk = importlib.import_module("airflow.sdk")
        self.signatures: dict[str, list[Entry]] = {}
        self.summaries = summaries
        self.names = {name: getattr(self.sdk, name) for name in self.sdk.__all__} | {
            "Any": Any,
            "Literal": Literal,
            "weekdays": WEEKDAYS,
            "weight_rules": tuple(weight_rules),
        }

    def of_class(self, cls: type, kind: str, provider: str) -> Entry:
        entry = {"name": cls.__name__, "path": public_path(cls), "kind": kind, "provider": provider}
        return entry | self._describe(cls, cls, Forwarding())

    def of_decorator(self, name: str, factory_path: str, provider: str) -> Entry:
        module, _, function = factory_path.rpartition(".")
        factory = getattr(importlib.import_module(module), function)

        def sample() -> None: ...

        cls = factory(python_callable=sample).operator_class
        given = forwarding_of(factory, "task_decorator_factory")
        given.supplied |= {"python_callable", "op_args", "op_kwargs"}
        path = f"airflow.sdk.task.{name}"
        entry: Entry = {"name": name, "path": path, "kind": "decorator", "provider": provider}
        entry |= self._describe(cls, factory, given)
        return entry | {"bases": [public_path(cls), *entry["bases"]]}

    def _describe(self, cls: type, documented: object, given: Forwarding) -> Entry:
        chain: list[str] = []
        accepted: dict[str, Entry] = {}
        supplied, defaulted, open_ended = set(given.supplied), set[str](), False
        hidden, optional = set[str](), set[str]()
        for owner in cls.__mro__:
            constructor = constructor_of(owner)
            if constructor is None:
                continue
            chain.append(public_path(owner))
            for parameter in self._signature(owner, constructor):
                name = parameter["name"]
                if name not in accepted:
                    accepted[name] = parameter
                    if name in supplied:
                        hidden.add(name)
                    elif parameter.get("required") and (open_ended or name in defaulted):
                        optional.add(name)
            if owner is self.sdk.BaseOperator:  # It takes **kwargs only to refuse them.
                break
            forwarding = forwarding_of(constructor, "__init__")
            supplied |= forwarding.supplied
            defaulted |= forwarding.defaulted
            open_ended |= forwarding.open_ended
            if not forwarding.forwards:
                break
        summary = (documented.__doc__ or "").strip().partition("\n")[0] if self.summaries else ""
        entry = {
            "summary": summary,
            "bases": [public_path(base) for base in cls.__mro__[1:] if _is_telling(base)],
            "signatures": chain,
            "supplied": sorted(hidden),
            "defaulted": sorted(optional),
            "any_keyword": open_ended,
            "template_fields": _names(cls, "template_fields"),
            "template_ext": _names(cls, "template_ext"),
        }
        return {key: value for key, value in entry.items() if value}

    def _signature(self, owner: type, constructor: Callable[..., Any]) -> list[Entry]:
        path = public_path(owner)
        if path not in self.signatures:
            declared = list(inspect.signature(constructor).parameters.values())[1:]
            entries = [
                self._parameter(owner, constructor, parameter)
                for parameter in declared
                if parameter.kind not in (parameter.VAR_KEYWORD, parameter.POSITIONAL_ONLY)
                and (parameter.kind is not parameter.VAR_POSITIONAL or parameter.name != "args")
            ]
            inherited = {
                name
                for base in owner.__mro__
                if (other := constructor_of(base))
                for name in inspect.signature(other).parameters
            }
            popped = sorted(forwarding_of(constructor, "__init__").popped - inherited)
            entries += [{"name": name, "type": ANY, "unmappable": True} for name in popped]
            self.signatures[path] = [e for e in entries if not _is_internal(owner, e["name"])]
        return self.signatures[path]

    def _parameter(
        self, owner: type, constructor: Callable[..., Any], parameter: inspect.Parameter
    ) -> Entry:
        forms = self._forms(owner, parameter.name)
        entry: Entry = {"name": parameter.name, "type": forms}
        if parameter.kind is parameter.VAR_POSITIONAL:
            return entry | {"type": [{"list": forms}], "required": True, "variadic": True}
        if parameter.default is parameter.empty:
            entry["required"] = True
        elif (default := default_of(constructor, parameter)) is not None:
            entry["default"] = default
        if parameter.default is None and forms != ANY and "none" not in forms:
            entry["type"] = [*forms, "none"]
        if owner is self.sdk.BaseOperator and not self._expands(parameter.name):
            entry["unmappable"] = True
        return entry

    def _forms(self, cls: type, name: str) -> list[Form]:
        """From the nearest class that annotates the parameter."""
        for owner in cls.__mro__:
            module = owner.__module__
            correction = CORRECTIONS["types"].get(f"{owner.__name__}.{name}")
            if correction and module.startswith("airflow."):
                return forms_of(correction, Scope(module, self.names)) or ANY
            constructor = constructor_of(owner)
            annotation = constructor.__annotations__.get(name) if constructor else None
            if constructor and constructor.__code__.co_filename.startswith("<attrs"):
                fields = vars(owner)["__attrs_attrs__"]
                annotation = next((f.type for f in fields if f.alias == name), None)
            if annotation is not None:
                return forms_of(annotation, Scope(module)) or ANY
        return ANY

    def _expands(self, name: str) -> bool:
        """Asks Airflow: `partial` fills in some of BaseOperator's arguments, and not others."""
        if name == "default_args":  # It is merged before anything is mapped.
            return False
        try:
            with self.sdk.DAG("probe"):
                self.sdk.BaseOperator.partial(task_id="probe").expand(**{name: [None]})
        except (TypeError, ValueError):
            return False
        return True


def _is_internal(owner: type, name: str) -> bool:
    internal = CORRECTIONS["internal"]
    return name.startswith("_") or any(f"{c.__name__}.{name}" in internal for c in owner.__mro__)


def _is_telling(base: type) -> bool:
    return base.__module__.partition(".")[0] not in sys.stdlib_module_names


def _names(cls: type, attribute: str) -> list[str]:
    value = getattr(cls, attribute, ())
    if isinstance(value, str):
        return [value]
    if not isinstance(value, list | tuple | set | frozenset):
        return []
    # Sorted, because providers build some of these from sets.
    return sorted(set(value))
