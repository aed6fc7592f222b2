"""Loads and runs each DAG file of a folder, and writes why it failed, or null, to a JSON file."""

import functools
import json
import sys
from pathlib import Path

import pendulum
from airflow import settings
from airflow.dag_processing.bundles.manager import DagBundlesManager
from airflow.models.dagbag import DagBag, sync_bag_to_db
from airflow.sdk.execution_time import supervisor
from airflow.utils import db


def main(results: Path) -> None:
    # Airflow would build its whole execution API anew for each task, which takes a second.
    supervisor.in_process_api_server = functools.cache(supervisor.in_process_api_server)
    db.initdb()
    DagBundlesManager().sync_bundles_to_db()
    bag = DagBag(settings.DAGS_FOLDER, bundle_path=Path(settings.DAGS_FOLDER))
    sync_bag_to_db(bag, "dags-folder", None)
    failures: dict[str, str | None] = {
        Path(file).stem: error for file, error in bag.import_errors.items()
    }
    for file in sorted(Path(settings.DAGS_FOLDER).glob("*.py")):
        if file.stem not in failures:
            run = bag.dags[file.stem].test(logical_date=pendulum.datetime(2026, 6, 1))
            failed = [task.task_id for task in run.get_task_instances(state=["failed"])]
            failures[file.stem] = f"failed: {failed}" if failed else None
    results.write_text(json.dumps(failures))


main(Path(sys.argv[1]))
