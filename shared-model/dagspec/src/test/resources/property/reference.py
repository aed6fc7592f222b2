"""Builds a plan's DAG by calling Airflow directly, with none of AutoAir's code in between."""

from __future__ import annotations

import linecache
import pkgutil
from datetime import datetime, time, timedelta
from functools import reduce
from operator import and_, or_
from pathlib import Path
from typing import Any

import pendulum
from airflow.sdk import DAG, Asset, Param, TaskGroup, XComArg, task, task_group

Json = Any


class Reference:
    def __init__(self, plan: Json, classes: dict[str, str], folder: Path) -> None:
        self.plan = plan
        self.classes = classes
        self.folder = folder
        self.zone = pendulum.timezone(plan.get("timezone", "UTC"))
        self.made: dict[str, Any] = {}
        self.built: list[Json] = []
        self.connected: set[tuple[str, str]] = set()
        self.inputs: dict[str, Any] = {}
        self.globals: dict[str, Any] = {"timedelta": timedelta, "__name__": "reference"}

    def dag(self) -> DAG:
        arguments = dict(self.plan)
        for name, text in arguments.pop("files", {}).items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        exec(arguments.pop("preamble", ""), self.globals)  # noqa: S102
        nodes = arguments.pop("nodes")
        arguments.pop("timezone", None)
        with DAG(**self.keywords(arguments), template_searchpath=str(self.folder)) as dag:
            self.members(None)
            if len(self.built) != len(nodes):
                raise LookupError("a node's group does not exist")
            self.connect(nodes)
        return dag

    def members(self, group: str | None) -> None:
        for node in self.plan["nodes"]:
            if node.get("group") == group:
                self.built.append(node)
                if dotted(node) in self.made:  # TaskFlow would number the second one.
                    raise LookupError("the id is taken")
                make = {"group": self.group, "python": self.python}.get(node.get("kind"))
                self.made[dotted(node)] = (make or self.operator)(node)

    def group(self, node: Json) -> Any:
        arguments = self.keywords(node.get("args", {}))
        if "expand" not in node:
            with TaskGroup(group_id=node["id"], **arguments) as group:
                self.members(dotted(node))
            return group

        def body(**inputs: Any) -> None:
            outer, self.inputs = self.inputs, self.inputs | inputs
            first = len(self.built)
            self.members(dotted(node))
            self.connect(self.built[first:])
            self.inputs = outer

        return task_group(group_id=node["id"], **arguments)(body).expand(
            **self.value(node["expand"])
        )

    def operator(self, node: Json) -> Any:
        cls = self.named(node["operator"])
        arguments = self.keywords(node.get("args", {}))
        if "expand" in node or "expand_kwargs" in node:
            return self.expand(cls.partial(task_id=node["id"], **arguments), node)
        return cls(task_id=node["id"], **arguments)

    def python(self, node: Json) -> Any:
        decorator = getattr(task, node.get("decorator", "python"))
        arguments = self.keywords(node.get("args", {}))
        function = decorator(task_id=node["id"], **arguments)(self.function(node["code"]))
        inputs = self.value(node.get("inputs", {}))
        if "expand" in node or "expand_kwargs" in node:
            return self.expand(function.partial(**inputs), node).operator
        return function(**inputs).operator

    def expand(self, partial: Any, node: Json) -> Any:
        if "expand" in node:
            return partial.expand(**self.value(node["expand"]))
        return partial.expand_kwargs(self.value(node["expand_kwargs"]))

    def connect(self, nodes: Json) -> None:
        for node in nodes:
            if node.get("setup"):
                self.made[dotted(node)].as_setup()
            if "teardown" in node:
                setups = [self.made[name] for name in node["teardown"]]
                self.made[dotted(node)].as_teardown(setups=setups)
        whole = nodes is self.plan["nodes"]
        inside = {dotted(node) for node in nodes}
        ends = [(a, dotted(n)) for n in nodes for a in n.get("after", []) if whole or a in inside]
        edges = [(self.made[a], self.made[b]) for a, b in ends if (a, b) not in self.connected]
        self.connected.update(ends)
        # A group's first and last tasks are known only once the edges inside it are made.
        edges.sort(key=lambda edge: (has_group(edge), -len(around(edge[0]) & around(edge[1]))))
        for before, after in edges:
            if isinstance(before, TaskGroup) and not list(before.get_leaves()):
                ids = {member.task_id for member in before}
                before = [member for member in before if member.downstream_task_ids.isdisjoint(ids)]
            before >> after

    def named(self, name: str) -> Any:
        return pkgutil.resolve_name(self.classes.get(name, name))

    def function(self, source: str) -> Any:
        name = f"<function {hash(source)}>"
        linecache.cache[name] = (len(source), None, source.splitlines(True), name)
        defined: dict[str, Any] = {}
        exec(compile(source, name, "exec", dont_inherit=True), self.globals, defined)  # noqa: S102
        return defined.popitem()[1]

    def keywords(self, given: Json) -> dict[str, Any]:
        keywords = {name: self.value(item) for name, item in given.items()}
        for name, param in keywords.get("params", {}).items():
            if isinstance(param, dict) and given["params"][name].keys() & {"default", "type"}:
                keywords["params"][name] = Param(**param)
        return keywords

    def value(self, given: Json) -> Any:
        match given:
            case {"$span": seconds} | {"$timedelta": seconds}:
                return timedelta(seconds=seconds)
            case {"$moment": text} | {"$datetime": text}:
                return pendulum.instance(datetime.fromisoformat(text), tz=self.zone)
            case {"$clock": text}:
                return time.fromisoformat(text)
            case {"$choice": plain} | {"$literal": plain}:
                return plain
            case {"$uri": uri} | {"$asset": uri}:
                return Asset(uri)
            case {"$all": members}:
                return reduce(and_, self.value(members))
            case {"$any": members}:
                return reduce(or_, self.value(members))
            case {"$output": name}:
                return XComArg(self.made[name], key=given.get("key", "return_value"))
            case {"$input": name}:
                return self.inputs[name]
            case {"$function": source}:
                return self.function(source)
            case {"$expr": source}:
                return eval(source, self.globals)
            case {"$new": name}:
                arguments = self.value(given.get("args", {}))
                positional = arguments.pop("crons", []) + arguments.pop("objects", [])
                return self.named(name)(*positional, **arguments)
            case dict():
                return {key: self.value(item) for key, item in given.items()}
            case list():
                return [self.value(item) for item in given]
        return given


def dotted(node: Json) -> str:
    return f"{node['group']}.{node['id']}" if "group" in node else str(node["id"])


def has_group(edge: tuple[Any, Any]) -> bool:
    return any(isinstance(end, TaskGroup) for end in edge)


def around(node: Any) -> set[str]:
    group = node.task_group
    return {group.group_id} | around(group) if group else set()
