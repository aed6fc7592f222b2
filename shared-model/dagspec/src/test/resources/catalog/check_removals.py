"""Asks Airflow about each row of the removals table, and writes down the rows that are wrong."""

import importlib
import inspect
import json
import pkgutil
import sys
from pathlib import Path
from typing import Any

from airflow.sdk import Context


def imports(path: str) -> bool:
    try:
        importlib.import_module(path)
    except ImportError:
        module, _, name = path.rpartition(".")
        try:
            getattr(importlib.import_module(module), name)
        except (ImportError, AttributeError, ValueError):
            return False
    return True


def is_installed(path: str) -> bool:
    parts = path.split(".")
    return parts[:2] != ["airflow", "providers"] or imports(".".join(parts[:3]))


def takes(cls: Any, name: str) -> bool:
    return any(name in inspect.signature(base.__init__).parameters for base in cls.__mro__)


def main(table: Path, catalog: Path, answer: Path) -> None:
    paths = {entry["name"]: entry["path"] for entry in json.loads(catalog.read_text())["classes"]}
    wrong = []
    for line in table.read_text().splitlines():
        if line.startswith("#"):
            continue
        subject, name, state, replacement, *_ = line.split("\t")
        if subject == "context":
            old, new = (key in Context.__annotations__ for key in (name, replacement))
        elif subject == "argument":
            owner, _, argument = name.partition(".")
            cls = pkgutil.resolve_name(paths[owner])
            old, new = takes(cls, argument), takes(cls, replacement)
        elif "." in name:
            old, new = imports(name), not is_installed(replacement) or imports(replacement)
        else:
            old = any(imports(f"airflow.{m}.{name}") for m in ("datasets", "timetables.datasets"))
            new = replacement in paths
        if old != (state == "works") or not (new or replacement == "-"):
            wrong.append(line)
    answer.write_text("\n".join(wrong))


main(*map(Path, sys.argv[1:]))
