"""Imports the modules that may hold operators, so that no broken one stops the others."""

from __future__ import annotations

import contextlib
import importlib
import importlib.metadata
import importlib.util
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

CORE = "apache-airflow"
USER = "local"
FOLDERS = {"operators", "sensors", "transfers", "notifications", "timetables"}
IMPORT_SECONDS = 60


class ImportTimeout(BaseException):
    """Not an `Exception`, which the module that hangs might catch and retry."""


def _time_out(*_: object) -> None:
    raise ImportTimeout(f"it did not finish within {IMPORT_SECONDS} s")


class Discovery:
    """The modules of an Airflow environment, each with the provider that it belongs to."""

    def __init__(self) -> None:
        self.modules: dict[ModuleType, str] = {}
        self.providers: dict[str, str] = {}
        self.decorators: dict[str, tuple[str, str]] = {}
        self.problems: dict[str, str] = {}

    @contextlib.contextmanager
    def guard(self, subject: str) -> Iterator[None]:
        """Records whatever goes wrong inside, `sys.exit` and hanging included, and carries on."""
        signal.signal(signal.SIGALRM, _time_out)
        signal.alarm(IMPORT_SECONDS)
        try:
            yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # noqa: BLE001
            first_line = str(error).partition("\n")[0][:300]
            self.problems[subject] = f"{type(error).__name__}: {first_line}"
        finally:
            signal.alarm(0)

    def load(self, name: str, provider: str) -> None:
        with self.guard(name):
            self.modules.setdefault(importlib.import_module(name), provider)

    def load_tree(self, name: str, provider: str) -> None:
        """Loads a module, or a package with everything in it."""
        self.load(name, provider)
        if name not in self.problems:
            for module in _modules_under(name):
                self.load(module, provider)

    def load_providers(self) -> None:
        points = importlib.metadata.entry_points(group="apache_airflow_provider")
        for point in sorted(points, key=lambda point: point.module):
            provider = point.dist.name if point.dist else point.module
            names: list[str] = []
            with self.guard(provider):
                info: dict[str, Any] = point.load()()
                self.providers[provider] = point.dist.version if point.dist else ""
                for entry in info.get("task-decorators", []):
                    self.decorators[entry["name"]] = (entry["class-name"], provider)
                package = sys.modules[point.module].__package__ or point.module
                names += [m for m in _modules_under(package) if FOLDERS & set(m.split("."))]
                for section in ("operators", "sensors"):
                    names += [m for e in info.get(section, []) for m in e["python-modules"]]
            for name in dict.fromkeys(names):
                self.load(name, provider)

    def load_plugins(self) -> None:
        from airflow.configuration import conf
        from airflow.utils.file import find_path_from_directory

        for point in importlib.metadata.entry_points(group="airflow.plugins"):
            self.load(point.module, point.dist.name if point.dist else USER)
        folder = Path(conf.get("core", "plugins_folder"))
        # Both are on a DAG's import path.
        sys.path += [str(folder), conf.get("core", "dags_folder")]
        if folder.is_dir():
            for file in sorted(find_path_from_directory(folder, ".airflowignore")):
                if name := _module_name(Path(file).relative_to(folder)):
                    self.load(name, USER)


def watched_paths(modules: list[str]) -> list[str]:
    """What changes when a package is installed, or when the user edits an operator."""
    from airflow.configuration import AIRFLOW_CONFIG, conf

    trees = [Path(conf.get("core", "plugins_folder"))]
    for top in (name.partition(".")[0] for name in modules):
        trees += [Path(root, top + suffix) for root in sys.path for suffix in ("", ".py")]
    paths = [Path(AIRFLOW_CONFIG), *trees]
    # Not the DAGs folder, which changes with each save, nor this script's own.
    unrelated = (Path(conf.get("core", "dags_folder")), Path(__file__).parent)
    paths += [Path(root) for root in sys.path if Path(root) not in unrelated]
    for tree in trees:
        paths += [p for p in tree.rglob("*") if p.is_dir() or p.suffix == ".py"]
    return sorted({str(path.absolute()) for path in paths if path.name != "__pycache__"})


def _modules_under(package: str) -> list[str]:
    """Read from the disk, since listing by import would stop at a broken subpackage."""
    return [
        f"{package}.{name}"
        for root in getattr(sys.modules[package], "__path__", [])
        for file in sorted(Path(root).rglob("*.py"))
        if (name := _module_name(file.relative_to(root)))
    ]


def _module_name(file: Path) -> str | None:
    parts = [part for part in file.with_suffix("").parts if part != "__init__"]
    skipped = {"example_dags", "tests", "__main__"}
    importable = all(part.isidentifier() and part not in skipped for part in parts)
    return ".".join(parts) if file.suffix == ".py" and importable else None
