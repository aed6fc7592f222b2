"""Says, for each template on standard input, what Airflow's Jinja makes of it."""

import json
import sys
from pathlib import Path

from airflow.sdk import DAG
from jinja2 import TemplateError, meta, nodes

environment = DAG("templates").get_template_env()
# Folding constants would hide a fault in a branch that is never taken.
environment.optimized = False
environment.globals.clear()


def verdict(source: str) -> dict[str, object]:
    try:
        tree = environment.parse(source)
        filters = sorted(node.name for node in tree.find_all(nodes.Filter))
        tests = sorted(node.name for node in tree.find_all(nodes.Test))
        # Whether a filter exists is no matter of syntax.
        for name in filters:
            environment.filters.setdefault(name, str)
        for name in tests:
            environment.tests.setdefault(name, bool)
        environment.compile(source)
        free = meta.find_undeclared_variables(tree)
    except (TemplateError, SyntaxError) as error:
        return {"error": repr(error)}
    assigned = {node.name for node in tree.find_all(nodes.Name) if node.ctx == "store"}
    return {"filters": filters, "tests": tests, "free": sorted(free), "assigned": sorted(assigned)}


Path(sys.argv[1]).write_text(json.dumps([verdict(source) for source in json.load(sys.stdin)]))
