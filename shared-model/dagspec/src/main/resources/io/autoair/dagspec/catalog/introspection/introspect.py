"""Writes the catalog of the Airflow environment whose interpreter runs it.

The answer goes to a file, because Airflow and providers print while they are imported.
"""

from __future__ import annotations

import argparse
import importlib
import json
import os
import pkgutil
import warnings
from pathlib import Path
from typing import Any

from catalog_constructors import cannot_run
from catalog_discovery import CORE, USER, Discovery, watched_paths
from catalog_entries import CORRECTIONS, Entries, Entry

FORMAT_VERSION = 1
# Airflow makes these from `schedule`; a DAG has no reason to name them.
IMPLICIT_TIMETABLES = {"Timetable", "AssetTriggeredTimetable"}


def kind_of(cls: type) -> str | None:
    from airflow.sdk import BaseNotifier, BaseOperator, BaseSensorOperator
    from airflow.timetables.base import Timetable

    if cls.__name__.startswith("_"):
        return None
    if issubclass(cls, BaseOperator):
        wraps_a_function = str(getattr(cls, "custom_operator_name", "")).startswith("@")
        if wraps_a_function or cannot_run(cls, "execute"):
            return None
        return "sensor" if issubclass(cls, BaseSensorOperator) else "operator"
    if issubclass(cls, BaseNotifier):
        return None if cannot_run(cls, "notify") else "notifier"
    if Timetable in cls.__mro__ and cls.__name__ not in IMPLICIT_TIMETABLES:
        return "timetable"
    return None


def classes_of(found: Discovery) -> dict[type, tuple[str, list[str]]]:
    """Each class that a loaded module defines, with its provider and other public paths."""
    classes: dict[type, tuple[str, list[str]]] = {}
    members = [
        (module, name, value)
        for module in found.modules
        for name, value in list(vars(module).items())
        if issubclass(type(value), type)  # `isinstance` would wake lazy proxies.
    ]
    for module, name, cls in members:
        if cls.__module__ == module.__name__ and name == cls.__name__:
            classes[cls] = (found.modules[module], [])
    for module, name, cls in members:
        exported = hasattr(module, "__path__") or name in vars(module).get("__all__", ())
        renamed = cls.__module__ == module.__name__ and name != cls.__name__
        if cls in classes and (renamed or exported and cls.__module__ != module.__name__):
            classes[cls][1].append(f"{module.__name__}.{name}")
    return classes


def catalog(modules: list[str], summaries: bool) -> dict[str, Any]:
    import airflow
    from airflow import sdk
    from airflow.plugins_manager import AirflowPlugin

    found = Discovery()
    found.load_tree("airflow.timetables", CORE)
    found.load_providers()
    found.load_plugins()
    for name in modules:
        found.load_tree(name, USER)
    classes = classes_of(found)

    built_in_macros = vars(importlib.import_module("airflow.sdk.execution_time.macros"))
    macros = {name for name in built_in_macros if name[0].islower()} - {"annotations"}
    weight_rules = [rule.value for rule in sdk.WeightRule]
    for plugin in classes:
        with found.guard(f"{plugin.__module__}.{plugin.__name__}"):
            if issubclass(plugin, AirflowPlugin) and plugin.name:
                macros |= {plugin.name, *(f"{plugin.name}.{m.__name__}" for m in plugin.macros)}
                strategies = plugin.priority_weight_strategies
                weight_rules += [f"{s.__module__}.{s.__qualname__}" for s in strategies]

    entries = Entries(weight_rules, summaries)
    described: list[Entry] = []
    for cls, (provider, aliases) in classes.items():
        with found.guard(f"{cls.__module__}.{cls.__name__}"):
            if kind := kind_of(cls):
                entry = entries.of_class(cls, kind, provider)
                described.append(entry | {"aliases": sorted(aliases)} if aliases else entry)
    for path in CORRECTIONS["others"]:
        with found.guard(path):
            cls = pkgutil.resolve_name(path)
            entry = entries.of_class(cls, "other", CORE)
            defined_at = f"{cls.__module__}.{cls.__name__}"
            described.append(entry | {"aliases": [defined_at]} if defined_at != path else entry)
    for name, (factory, provider) in found.decorators.items():
        with found.guard(factory):
            described.append(entries.of_decorator(name, factory, provider))

    return {
        "format_version": FORMAT_VERSION,
        "airflow_version": airflow.__version__,
        "providers": dict(sorted(found.providers.items())),
        "problems": [{"source": s, "error": e} for s, e in sorted(found.problems.items())],
        "context_keys": sorted(sdk.Context.__annotations__),
        "macros": sorted(macros),
        "sdk_names": sorted(name for name in sdk.__all__ if not name.startswith("_")),
        "classes": sorted(described, key=lambda entry: entry["path"]),
        "signatures": dict(sorted(entries.signatures.items())),
    }


def layout(value: Any, indent: str = "") -> str:
    """JSON with one class or parameter on each line, which keeps it small and easy to diff."""
    inner = indent + " "
    if isinstance(value, list) and value and isinstance(value[0], dict):
        rows = [inner + json.dumps(item, separators=(",", ":")) for item in value]
        return "[\n" + ",\n".join(rows) + f"\n{indent}]"
    if isinstance(value, dict) and value:
        rows = [f"{inner}{json.dumps(key)}: {layout(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    return json.dumps(value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("modules", nargs="*", help="modules or packages with more operators")
    parser.add_argument("--no-summaries", action="store_true", help="leave docstring text out")
    parser.add_argument("--watched", type=Path, help="list the paths that it depends on here")
    arguments = parser.parse_args()
    output = arguments.output.absolute()
    warnings.simplefilter("ignore")
    output.write_text(layout(catalog(arguments.modules, not arguments.no_summaries)) + "\n")
    if arguments.watched:
        arguments.watched.write_text("\n".join(watched_paths(arguments.modules)), "utf-8")
    # A thread that some module started must not keep the interpreter alive.
    os._exit(0)


if __name__ == "__main__":
    main()
