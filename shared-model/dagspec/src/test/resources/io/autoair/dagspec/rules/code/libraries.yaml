# A removed module, inside a function
#> error removed-import: airflow.sdk.BaseHook
nodes:
  - id: a
    kind: python
    code: |
      def a():
          from airflow.hooks.base_hook import BaseHook
          return BaseHook.__name__
---
# A removed name, beside one that stays
#> error removed-import: airflow.sdk.chain
preamble: |
  from airflow.utils.helpers import chain, merge_dicts
nodes:
  - id: a
    operator: EmptyOperator
---
# A removed attribute of a module
#> error removed-import: days_ago
preamble: |
  from airflow.utils import dates
  START = dates.days_ago(1)
nodes:
  - id: a
    operator: EmptyOperator
---
# An old path that still works
#> warning deprecated-import: airflow.sdk.TaskGroup
preamble: |
  from airflow.utils.task_group import TaskGroup
nodes:
  - id: a
    operator: EmptyOperator
---
# An import with a fallback
preamble: |
  try:
      from airflow.operators.dummy import DummyOperator as Noop
  except ImportError:
      from airflow.operators.empty import EmptyOperator as Noop
nodes:
  - id: a
    operator: EmptyOperator
---
# An operator is not in the SDK
#> error unknown-import: operators.bash import BashOperator
preamble: |
  from airflow.sdk import BashOperator
nodes:
  - id: a
    operator: EmptyOperator
---
# A submodule of the SDK
preamble: |
  from airflow.sdk import SecretCache, timezone
nodes:
  - id: a
    operator: EmptyOperator
---
# A relative import
#> error unknown-import: relative
preamble: |
  from .common import LIMIT
nodes:
  - id: a
    operator: EmptyOperator
---
# The SDK's Variable with the old keyword
#> error library-misuse: use 'default'
nodes:
  - id: a
    kind: python
    code: |
      from airflow.sdk import Variable
      def a():
          return Variable.get("k", default_var=1)
---
# The SDK's Variable with its own keyword
nodes:
  - id: a
    kind: python
    code: |
      from airflow.sdk import Variable
      def a():
          return Variable.get("k", default=1)
---
# The datetime module taken for the class
#> error library-misuse: is the module
nodes:
  - id: a
    kind: python
    code: |
      def a():
          import datetime
          return datetime.now()
---
# The datetime class taken for the module
#> error library-misuse: already the class
nodes:
  - id: a
    operator: EmptyOperator
    args: {start_date: {$expr: "datetime.datetime(2026, 1, 1)"}}
---
# A session on the metadata database
#> error metadata-database-access: Task SDK
#! Only a worker blocks the database, and a test run has none.
nodes:
  - id: a
    kind: python
    code: |
      def a():
          from airflow import settings
          settings.Session().close()
---
# A query through a model
#> error metadata-database-access: DagRun.find
#! Only a worker blocks the database, and a test run has none.
nodes:
  - id: a
    kind: python
    code: |
      def a():
          from airflow.models import DagRun
          return len(DagRun.find(dag_id="x"))
---
# A session of something else
nodes:
  - id: a
    kind: python
    code: |
      def a():
          import requests
          requests.Session().close()
---
# Text plus a number
#> error text-plus-other-type: f-string
nodes:
  - id: a
    kind: python
    code: |
      def a():
          count = len([1])
          print("rows: " + count)
---
# Text plus a number made text
nodes:
  - id: a
    kind: python
    code: |
      def a():
          count = len([1])
          count = str(count)
          print("rows: " + count + "!" * 2)
