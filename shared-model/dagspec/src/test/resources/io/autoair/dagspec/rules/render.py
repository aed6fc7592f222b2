"""Loads each DAG file and renders its tasks as a worker does. Answers with the failure, or null."""

import json
import sys
import uuid
from pathlib import Path
from typing import Any

from airflow.models.dagbag import DagBag
from airflow.sdk import DAG, timezone
from airflow.sdk.api.datamodels._generated import DagRun, TIRunContext
from airflow.sdk.execution_time import task_runner
from airflow.sdk.execution_time.comms import XComSequenceSliceResult
from airflow.timetables.simple import AssetTriggeredTimetable


class EmptySupervisor:
    """Stands where a worker's supervisor does, in a run that has pushed no XCom."""

    def send(self, msg: object) -> XComSequenceSliceResult:
        return XComSequenceSliceResult(root=[])


def render(dag: DAG, task: Any) -> None:
    now = timezone.utcnow()
    date = None if type(dag.timetable) is AssetTriggeredTimetable else now
    run = DagRun.model_construct(
        run_id="test",
        logical_date=date,
        data_interval_start=date,
        data_interval_end=date,
        run_after=now,
        conf={},
        consumed_asset_events=[],
    )
    instance = task_runner.RuntimeTaskInstance.model_construct(
        id=uuid.uuid4(),
        dag_id=dag.dag_id,
        task_id=task.task_id,
        run_id="test",
        try_number=1,
        map_index=0,
        task=task,
        _ti_context_from_server=TIRunContext.model_construct(dag_run=run),
    )
    instance.render_templates()


def failure(file: str) -> str | None:
    bag = DagBag(file, include_examples=False, safe_mode=False)
    if bag.import_errors:
        return str(bag.import_errors)
    (dag,) = bag.dags.values()
    try:
        for task in dag.tasks:
            render(dag, task)
    except Exception as error:  # noqa: BLE001 - any of them fails the task
        return repr(error)
    return None


task_runner.SUPERVISOR_COMMS = EmptySupervisor()  # type: ignore[assignment]
Path(sys.argv[1]).write_text(json.dumps([failure(file) for file in json.load(sys.stdin)]))
