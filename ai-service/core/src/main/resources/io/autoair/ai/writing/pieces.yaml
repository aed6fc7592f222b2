# For each kind of write_code: what to write, the spec in which it is checked, where it stands
# there, and what that check cannot see.
task_body:
  what: one TaskFlow function, as the code of the node main
  spec: {dag_id: piece, nodes: [{id: main, kind: python, code: ""}]}
  path: /nodes/main/code
  python: true
inline_function:
  what: one plain Python function, such as a callback or a python_callable, as the preamble
  spec: {dag_id: piece, preamble: "", nodes: [{id: main, operator: EmptyOperator}]}
  path: /preamble
  python: true
  defines: {pattern: ".+", says: a function}
  not_checked: Whether the function's parameters fit the place where you use it.
bash:
  what: a Bash script, as the bash_command of the node main
  spec: {dag_id: piece, nodes: [{id: main, operator: BashOperator, args: {bash_command: ""}}]}
  path: /nodes/main/args/bash_command
sql:
  what: SQL, as the sql of the node main
  spec:
    dag_id: piece
    nodes:
      - id: main
        operator: airflow.providers.common.sql.operators.sql.SQLExecuteQueryOperator
        args: {conn_id: database, sql: ""}
  path: /nodes/main/args/sql
operator_config:
  what: the operator and args of the node main
  spec: {dag_id: piece, nodes: [{id: main, operator: "", args: {}}]}
  path: /nodes/main
custom_operator:
  what: a subclass of airflow.sdk's BaseOperator or BaseSensorOperator, with its imports, as the preamble
  spec: {dag_id: piece, preamble: "", nodes: [{id: main, operator: EmptyOperator}]}
  path: /preamble
  python: true
  defines: {pattern: "execute|poke", in_class: true, says: a class with an execute or poke method}
  not_checked: The class was never instantiated, so its constructor and template_fields are untried.
