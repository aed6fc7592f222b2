"""Says whether Airflow takes each cron expression, and gives its times around a moment."""

import json
import sys
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from airflow.timetables.trigger import CronTriggerTimetable
from croniter import CroniterBadDateError, croniter


def three(step: Callable[[type], datetime]) -> list[str]:
    times: list[str] = []
    try:
        while len(times) < 3:
            times.append(step(datetime).isoformat())
    except CroniterBadDateError:
        pass
    return times


def verdict(expression: str, moment: str) -> dict[str, object]:
    try:
        timetable = CronTriggerTimetable(expression, timezone="UTC")
        timetable.validate()
    except Exception as error:  # noqa: BLE001 - any of them stops the DAG from loading
        return {"error": repr(error)}
    start = datetime.fromisoformat(moment)
    return {
        "next": three(croniter(timetable.summary, start).get_next),
        "previous": three(croniter(timetable.summary, start).get_prev),
    }


Path(sys.argv[1]).write_text(json.dumps([verdict(**case) for case in json.load(sys.stdin)]))
