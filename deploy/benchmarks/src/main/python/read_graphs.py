"""Loads each file of a folder, and writes the graph that Airflow sees as JSON: FOLDER OUTPUT."""

import json
import sys
from pathlib import Path
from typing import Any

from airflow.models.dagbag import DagBag

# Classes that do the same job count as the same answer.
ALIKE = {
    "_PythonDecoratedOperator": "python",
    "PythonOperator": "python",
    "_BranchPythonDecoratedOperator": "branch",
    "BranchPythonOperator": "branch",
    "_ShortCircuitDecoratedOperator": "short_circuit",
    "ShortCircuitOperator": "short_circuit",
    "_BashDecoratedOperator": "BashOperator",
}


def describe(task: Any) -> str:
    words = [ALIKE.get(task.task_type, task.task_type)]
    if task.is_mapped:
        words.append("mapped")
    if task.is_setup:
        words.append("setup")
    if task.is_teardown:
        words.append("teardown")
    elif task.trigger_rule != "all_success":
        words.append(getattr(task.trigger_rule, "value", task.trigger_rule))
    return " ".join(words)


def graph(file: Path) -> dict[str, Any]:
    bag = DagBag(dag_folder=str(file), include_examples=False)
    if bag.import_errors or len(bag.dags) != 1:
        errors = [error.strip().splitlines()[-1] for error in bag.import_errors.values()]
        return {"error": "; ".join(errors) or f"it defines {len(bag.dags)} DAGs"}
    (dag,) = bag.dags.values()
    # A preset is read as its cron line.
    cron = getattr(dag.timetable, "_expression", None)
    return {
        "schedule": cron or ("none" if dag.schedule is None else dag.timetable.summary),
        "tasks": {task.task_id: describe(task) for task in dag.tasks},
        "edges": [f"{t.task_id} > {after}" for t in dag.tasks for after in t.downstream_task_ids],
    }


def main(folder: str, output: str) -> None:
    graphs = {file.stem: graph(file) for file in sorted(Path(folder).glob("*.py"))}
    Path(output).write_text(json.dumps(graphs))


if __name__ == "__main__":
    main(*sys.argv[1:])
