dag_id: awkward.names-1
schedule: "@Daily"
timezone: asia/tokyo
preamble: |
  import json
  from datetime import timedelta

  task = json.dumps("the author's own")
  PAUSE = timedelta(minutes=1)
default_args:
  retry_delay: {$expr: PAUSE * 2}
  on_failure_callback: {$function: "def run(context):\n\tprint(task)\n"}
nodes:
  - {id: class, operator: EmptyOperator}
  - {id: my-task, operator: EmptyOperator, after: class}
  - {id: my_task, operator: EmptyOperator, after: [my-task]}
  - {id: json, operator: EmptyOperator, after: [my_task, class]}
  - {id: größe, operator: EmptyOperator}
  - {id: 2024, kind: python, code: "def run():\n    return {'a': 1}", args: {multiple_outputs: true}}
  - id: second
    kind: python
    code: "def run(value, **rest):\n    print(value, rest)"
    inputs: {value: {$output: 2024, key: a}, "not a name": "it's \"\u202e\" \\n", lambda: 1.0e-7}
    args: {execution_timeout: {$expr: PAUSE}}
  - id: a_task_with_a_very_long_id_that_leaves_no_room_for_anything_else_on_its_line
    operator: EmptyOperator
    after: [second, größe]
