"""Prints the milliseconds that a warm DagBag takes for each file: OUTPUT TASKS FILE..."""

import sys
import time
from pathlib import Path

from airflow.models.dagbag import DagBag


def load(file: str, tasks: int) -> float:
    start = time.perf_counter()
    bag = DagBag(dag_folder=file, include_examples=False)
    elapsed = time.perf_counter() - start
    if [len(dag.tasks) for dag in bag.dags.values()] != [tasks]:
        sys.exit(f"{file} did not load as one DAG of {tasks} tasks: {bag.import_errors}")
    return elapsed * 1000


output, count, *files = sys.argv[1:]
# The first pass imports Airflow's modules and compiles the files.
for name in files:
    load(name, int(count))
Path(output).write_text("".join(f"{load(name, int(count))}\n" for name in files))
