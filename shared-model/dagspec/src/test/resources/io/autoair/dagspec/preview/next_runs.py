"""Gives the first runs of each DAG, as the scheduler would create them from a moment on."""

import json
import sys
import time
import uuid
from pathlib import Path

import pendulum
from airflow._shared.timezones import timezone
from airflow.models.dagbag import DagBag
from airflow.serialization.serialized_objects import SerializedDAG
from airflow.timetables import interval, trigger


def set_clock(moment: pendulum.DateTime) -> None:
    for module in (timezone, interval, trigger):
        vars(module)["utcnow"] = lambda: moment
    time.time = moment.timestamp


def runs(code: str, now: str, count: int) -> list[str]:
    file = Path(f"dag_{uuid.uuid4().hex}.py").absolute()
    file.write_text(code)
    (written,) = DagBag(file, include_examples=False).dags.values()
    dag = SerializedDAG.from_dict(SerializedDAG.to_dict(written))
    clock = pendulum.DateTime.fromisoformat(now).in_timezone("UTC")
    found: list[str] = []
    last = None
    while len(found) < count:
        set_clock(clock)
        run = dag.next_dagrun_info(last)
        if run is None:
            break
        last = run.data_interval
        times = (run.run_after, run.logical_date, last.start, last.end)
        found.append(" ".join(str(int(moment.timestamp())) for moment in times))
        clock = max(clock, run.run_after.in_timezone("UTC"))
    return found


Path(sys.argv[1]).write_text(json.dumps([runs(**case) for case in json.load(sys.stdin)]))
