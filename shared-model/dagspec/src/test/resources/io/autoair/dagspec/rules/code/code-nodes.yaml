# A loop over a node's output
#> error output-at-parse-time: looped over
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return [1]
  - id: c
    kind: code
    code: |
      for item in a:
          EmptyOperator(task_id=f"t{item}")
---
# The length of the output of a task that the code defines
#> error output-at-parse-time: len()
nodes:
  - id: c
    kind: code
    code: |
      @task
      def rows():
          return [1]
      found = rows()
      print(len(found))
---
# A node that is called
#> error output-at-parse-time: already a task
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return [1]
  - id: c
    kind: code
    code: |
      a() >> EmptyOperator(task_id="b")
---
# Mapping over the output
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return [1]
  - id: c
    kind: code
    code: |
      @task
      def each(x):
          return [y for y in [x]]
      each.expand(x=a)
---
# One id for every turn of a loop
#> error repeated-task-id-in-code: f-string
preamble: |
  TABLES = ["x", "y"]
nodes:
  - id: c
    kind: code
    code: |
      for table in TABLES:
          EmptyOperator(task_id="load")
---
# One id in a group for each turn
nodes:
  - id: c
    kind: code
    code: |
      for table in ["x", "y"]:
          with TaskGroup(table):
              EmptyOperator(task_id="load")
---
# The id of a node
#> error repeated-task-id-in-code: already named
nodes:
  - id: a
    operator: EmptyOperator
  - id: c
    kind: code
    code: |
      EmptyOperator(task_id="a")
---
# The same id in another DAG
#> warning outside-the-dag: second DAG
nodes:
  - id: a
    operator: EmptyOperator
  - id: c
    kind: code
    code: |
      other = DAG("another")
      EmptyOperator(task_id="a", dag=other)
---
# A misspelt argument of an operator
#> error operator-call-arguments: did you mean 'bash_command'
nodes:
  - id: c
    kind: code
    code: |
      BashOperator(task_id="a", bash_comand="true")
---
# A missing argument of an operator
#> error operator-call-arguments: needs 'bash_command'
nodes:
  - id: c
    kind: code
    code: |
      BashOperator(task_id="a")
---
# An argument from default_args
default_args: {bash_command: "true"}
nodes:
  - id: c
    kind: code
    code: |
      BashOperator(task_id="a")
---
# A task in the preamble
#> warning outside-the-dag: belongs to no DAG
preamble: |
  from airflow.providers.standard.operators.empty import EmptyOperator
  EmptyOperator(task_id="stray")
nodes:
  - id: a
    operator: EmptyOperator
---
# A second DAG
#> warning outside-the-dag: second DAG
preamble: |
  from airflow.sdk import DAG
  other = DAG("second")
nodes:
  - id: a
    operator: EmptyOperator
---
# Two lists that are linked
#> error invalid-link: cross_downstream
nodes:
  - id: c
    kind: code
    code: |
      first = [EmptyOperator(task_id=name) for name in "ab"]
      first >> [EmptyOperator(task_id="z")]
---
# Tasks that the preamble links
#> error invalid-link: belong to no DAG
#> warning outside-the-dag: belongs to no DAG
preamble: |
  from airflow.providers.standard.operators.empty import EmptyOperator
  EmptyOperator(task_id="x") >> EmptyOperator(task_id="y")
nodes:
  - id: a
    operator: EmptyOperator
---
# Seconds for a timeout, in Python
#> error wrong-type-in-code: timedelta(seconds=
nodes:
  - id: a
    operator: EmptyOperator
    args: {execution_timeout: {$expr: 5 * 60}}
---
# Code maps over one value
#> error wrong-type-in-code: move it to partial()
nodes:
  - id: c
    kind: code
    code: |
      BashOperator.partial(task_id="a").expand(bash_command="true")
---
# A task that code defines reads a removed key
#> error removed-context-key: next_ds
nodes:
  - id: c
    kind: code
    code: |
      @task
      def show(**context):
          print(context["next_ds"])
      show()
---
# A bash task's command ends in a script's name
#> error bash-result: end it with a space
nodes:
  - id: a
    kind: python
    decorator: bash
    code: |
      def a():
          return "echo clean.sh"
