"""Gives Airflow's verdict on each plan, and compares the generated DAG with the intended one."""

from __future__ import annotations

import enum
import inspect
import json
import logging
import sys
import traceback
import warnings
from collections.abc import Iterator, Mapping
from datetime import datetime, time, timedelta, timezone
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import attrs
from airflow.models.dagbag import DagBag
from airflow.sdk import DAG, Param, ParamsDict
from airflow.sdk.definitions._internal.contextmanager import DagContext, TaskGroupContext
from airflow.sdk.definitions._internal.expandinput import MappedArgument
from airflow.sdk.definitions.mappedoperator import MappedOperator
from airflow.sdk.definitions.xcom_arg import PlainXComArg
from airflow.sdk.execution_time import macros
from airflow.serialization.serialized_objects import SerializedDAG
from reference import Reference

NOT_COMPARED = {"dag", "task_group", "parent_group", "template_searchpath", "kwargs_to_upstream"}
NOT_COMPARED |= {"_log", "schedule", "sla", "sla_miss_callback"}  # The last two have no effect.
CONTEXT = {
    "run_id": "manual",
    "ds": "2026-01-31",
    "logical_date": datetime(2026, 1, 31, tzinfo=timezone.utc),
    "macros": macros,
    "task_instance": SimpleNamespace(xcom_pull=lambda *ids, **keywords: "pulled"),
}


def plain(value: Any) -> Any:
    """A value as data that is equal when two files mean the same."""
    match value:
        case enum.Enum():
            return value.value
        case None | str():
            return value
        case bool() | int() | float() | timedelta() | time():
            return [type(value).__name__, str(value)]
        case datetime():
            return ["datetime", value.astimezone(timezone.utc).isoformat()]
        case PlainXComArg():
            return ["output", value.operator.task_id, value.key]
        case MappedArgument():
            return ["input", value._key]
        case ParamsDict():
            return {key: plain(value.get_param(key)) for key in value}
        case Param():
            return ["param", plain(value.value), value.description, plain(value.schema)]
        case Mapping():
            return {key: plain(item) for key, item in value.items() if key not in NOT_COMPARED}
        case list() | tuple():
            return [plain(item) for item in value]
        case set() | frozenset():
            return sorted(map(plain, value))
        case type():
            return value.__name__
    if inspect.isfunction(value):
        texts = [item for item in value.__code__.co_consts if isinstance(item, str)]
        return ["function", str(inspect.signature(value)), texts]
    if hasattr(value, "as_expression"):
        return ["asset", value.as_expression(), plain(getattr(value, "extra", None))]
    if hasattr(value, "serialize"):
        return [type(value).__name__, plain(value.serialize())]
    return [type(value).__name__, plain(getattr(value, "__dict__", None))]


def fields(instance: Any) -> Any:
    given = [field.name for field in attrs.fields(type(instance)) if field.init]
    return plain({name: getattr(instance, name) for name in given if name != "_expand_input"})


def instances(task: Any) -> Iterator[Any]:
    """The operators that a worker constructs, where the file alone says which."""
    if not isinstance(task, MappedOperator):
        yield task
        return
    expand_input = task._get_specified_expand_input()
    if next(iter(expand_input.iter_references()), None) is None:
        for keywords in keyword_sets(expand_input.value):
            decorated = hasattr(task, "op_kwargs_expand_input")
            yield task.unmap({"op_kwargs": keywords} if decorated else keywords)


def keyword_sets(mapped: Any) -> list[Any]:
    if isinstance(mapped, list):
        return mapped
    longest = max(len(items) for items in mapped.values()) if all(mapped.values()) else 0
    return [{key: items[n % len(items)] for key, items in mapped.items()} for n in range(longest)]


def rendered(operator: Any, dag: DAG) -> Iterator[str]:
    environment = dag.get_template_env()
    context = CONTEXT | {"params": operator.params.dump()}
    waiting = [getattr(operator, name) for name in sorted(operator.template_fields)]
    while waiting:
        match waiting.pop():
            case str(text):
                yield str(operator.render_template(text, context, environment))
            case dict(entries):
                waiting += entries.values()
            case list(items) | tuple(items):
                waiting += items


def describe(dag: DAG) -> dict[str, Any]:
    """Does what the scheduler and a worker do before `execute`, and says what they see."""
    SerializedDAG.validate_schema(json.loads(json.dumps(SerializedDAG.to_dict(dag))))
    facts = {"dag": fields(dag), "timetable": plain(dag.timetable), "zone": dag.timezone.name}
    for name, group in dag.task_group_dict.items():
        mapped = getattr(group, "_expand_input", None)
        facts[f"group {name}"] = fields(group) | {"expand": plain(mapped and mapped.value)}
    for name, task in dag.task_dict.items():
        is_mapped = isinstance(task, MappedOperator)
        given = plain(task.partial_kwargs if is_mapped else task._BaseOperator__init_kwargs)
        facts[f"task {name}"] = given | {
            "class": task.task_type,
            "group": task.task_group.group_id,
            "upstream": sorted(task.upstream_task_ids),
            "roles": [task.is_setup, task.is_teardown, plain(task.trigger_rule)],
            "expand": plain(task._get_specified_expand_input().value) if is_mapped else None,
            "rendered": [text for each in instances(task) for text in rendered(each, dag)],
        }
    return facts


def differences(intended: Any, actual: Any, place: str) -> Iterator[str]:
    if isinstance(intended, dict) and isinstance(actual, dict):
        for key in sorted(intended.keys() | actual.keys()):
            pair = (side.get(key, "(absent)") for side in (intended, actual))
            yield from differences(*pair, f"{place}/{key}")  # type: ignore[call-arg]
    elif intended != actual:
        yield f"{place}: intended {intended!r}, got {actual!r}"


def intended_by(plan: Any, classes: dict[str, str], folder: Path) -> dict[str, Any]:
    try:
        dag = Reference(plan, classes, folder).dag()
    finally:
        TaskGroupContext._context.clear()
        DagContext._context.clear()
    dag.validate()
    dag.check_cycle()
    dag.resolve_template_files()
    return describe(dag)


def loaded_from(file: str) -> dict[str, Any]:
    bag = DagBag(dag_folder=file, include_examples=False)
    if bag.import_errors:
        raise ImportError("".join(bag.import_errors.values()).strip().splitlines()[-1])
    (dag,) = bag.dags.values()
    return describe(dag)


def maps_over_an_output(node: Any) -> bool:
    return "$output" in json.dumps(node.get("expand") or node.get("expand_kwargs"))


def explain(error: BaseException) -> str:
    frames = traceback.extract_tb((error.__cause__ or error.__context__ or error).__traceback__)
    place = [frame for frame in frames if "jinja2" not in frame.filename][-1:] or frames
    return (
        f"{type(error).__name__}: {error}"[:300]
        + f" at {Path(place[-1].filename).name}: {place[-1].line}"
    )


def judge(case: Any, classes: dict[str, str], folder: Path) -> dict[str, Any]:
    verdict: dict[str, Any] = {}
    intended = actual = None
    try:
        intended = intended_by(case["plan"], classes, folder)
    except Exception as error:  # noqa: BLE001
        verdict["rejection"] = explain(error)
    try:
        actual = loaded_from(case["file"]) if "file" in case else None
    except Exception as error:  # noqa: BLE001
        verdict["failure"] = explain(error)
    # Constructed only in a run, and so not here.
    verdict["unexamined"] = any(map(maps_over_an_output, case["plan"]["nodes"]))
    if intended and actual:
        verdict["differences"] = list(differences(intended, actual, ""))
    return verdict


def main(question: Path, answer: Path) -> None:
    warnings.simplefilter("ignore")
    logging.disable()
    asked = json.loads(question.read_text())
    verdicts = [
        judge(case, asked["classes"], answer.with_name(f"files{index}"))
        for index, case in enumerate(asked["cases"])
    ]
    answer.write_text(json.dumps(verdicts))


main(*map(Path, sys.argv[1:]))
