# A removed key as a parameter
#> error removed-context-key: logical_date
nodes:
  - id: a
    kind: python
    code: |
      def a(execution_date):
          pass
---
# A removed key with a default
#> warning removed-context-key: always None
nodes:
  - id: a
    kind: python
    code: |
      def a(next_ds=None):
          pass
---
# A removed key that the spec supplies
nodes:
  - id: a
    kind: python
    inputs: {conf: 1, prev_ds: 2}
    code: |
      def a(conf, **context):
          return context["prev_ds"]
---
# A removed key read from the context
#> error removed-context-key: logical_date
nodes:
  - id: a
    kind: python
    code: |
      def a(**kwargs):
          return str(kwargs["execution_date"])
---
# A removed key read through get_current_context
#> error removed-context-key: ds_add
nodes:
  - id: a
    kind: python
    code: |
      from airflow.sdk import get_current_context
      def a():
          now = get_current_context()
          return now["tomorrow_ds"]
---
# A removed key read with get
#> warning removed-context-key: logical_date
nodes:
  - id: a
    kind: python
    code: |
      def a(**kwargs):
          return str(kwargs.get("execution_date"))
---
# A key that never existed
#> error unknown-context-key: did you mean 'run_id'
nodes:
  - id: a
    kind: python
    code: |
      def a(**context):
          return context["runid"]
---
# A key that only callbacks get
#> error missing-input: callbacks
nodes:
  - id: a
    kind: python
    code: |
      def a(exception):
          pass
---
# A key that is declared but never set
#> error unknown-context-key: ti.try_number
nodes:
  - id: a
    kind: python
    code: |
      def a(**context):
          return context["try_number"]
---
# A key that stays in the worker
#> error missing-input: another interpreter
nodes:
  - id: a
    kind: python
    decorator: external_python
    args: {python: {$expr: "__import__('sys').executable"}, expect_airflow: false}
    code: |
      def a(ti):
          pass
---
# Keys that the code adds or asks for, and a dict of its own
nodes:
  - id: a
    kind: python
    code: |
      def a(**context):
          context["mine"] = 1
          row = {"execution_date": 2}
          return [context["mine"], row["execution_date"], context.get("other", 3)]
---
# An attribute of the old task instance
#> error unknown-context-attribute: logical_date
nodes:
  - id: a
    kind: python
    code: |
      def a(**context):
          instance = context["task_instance"]
          return str(instance.execution_date)
---
# A query of the old run
#> error unknown-context-attribute: get_task_states
nodes:
  - id: a
    kind: python
    code: |
      def a(dag_run):
          return len(dag_run.get_task_instances())
---
# ds taken for a date
#> error unknown-context-attribute: ds is text
nodes:
  - id: a
    kind: python
    code: |
      def a(ds):
          return ds.strftime("%Y")
---
# A param that is misspelt
#> warning undeclared-param: did you mean 'limit'
#! Only a run whose conf adds the param succeeds.
params: {limit: 1}
nodes:
  - id: a
    kind: python
    code: |
      def a(**context):
          return context["params"]["limt"]
---
# Params of the DAG and the task, and an optional one
params: {limit: 1}
nodes:
  - id: a
    kind: python
    args: {params: {own: 2}}
    code: |
      def a(params):
          return [params["limit"], params["own"], params.get("other")]
---
# A date in a run that an asset starts
#> warning context-without-date: run_after
schedule: [{$asset: "s3://lake/orders"}]
nodes:
  - id: a
    kind: python
    code: |
      def a(ds):
          pass
---
# The context while the file loads
#> error context-at-parse-time: inside a task
nodes:
  - id: a
    operator: EmptyOperator
    args: {doc: {$expr: "get_current_context()['ds']"}}
---
# Pulling by the bare id of a task in a group
#> warning xcom-pull-source: 'load.rows'
nodes:
  - id: load
    kind: group
  - id: rows
    operator: EmptyOperator
    group: load
  - id: a
    kind: python
    code: |
      def a(ti):
          return ti.xcom_pull(task_ids="rows")
---
# Pulling with no task
#> warning xcom-pull-source: without task_ids
nodes:
  - id: a
    kind: python
    code: |
      def a(ti):
          return ti.xcom_pull(key="rows")
---
# Pulling with a wrong keyword
#> error xcom-call-arguments: 'task_ids'
nodes:
  - id: rows
    operator: EmptyOperator
  - id: a
    kind: python
    code: |
      def a(ti):
          return ti.xcom_pull(task_id="rows")
---
# Pulling from a task and from another DAG
nodes:
  - id: rows
    operator: EmptyOperator
  - id: a
    kind: python
    code: |
      def a(ti):
          return [ti.xcom_pull(["rows"]), ti.xcom_pull("far", dag_id="other")]
---
# Jinja in the body
#> warning jinja-in-function: take 'ds'
nodes:
  - id: a
    kind: python
    code: |
      def a():
          print("day {{ ds }}")
---
# Jinja that is rendered, or only described
nodes:
  - id: a
    kind: python
    decorator: bash
    code: |
      def a():
          return "echo {{ ds }}"
  - id: b
    kind: python
    code: |
      def b():
          """Stands for {{ ds }}."""
