# Each node whose id starts with `ok` is a near miss, and has no finding.
dag_id: mistakes
default_args: {never_fail: true}
nodes:
  - {id: slots, operator: EmptyOperator, args: {pool_slots: 0, resources: {memory: 1, cpus: 500m}}}
  - {id: executor, operator: EmptyOperator, args: {executor: CeleryExecutor}}
  - {id: soft, operator: FileSensor, args: {filepath: f, soft_fail: true, timeout: -1}}
  - {id: ok_hard, operator: FileSensor, args: {filepath: f, soft_fail: true, never_fail: false, timeout: 0}}
  - {id: mapped, operator: FileSensor, args: {filepath: f}, expand: {poke_interval: [1, -1]}}
  - {id: sets, operator: FileSensor, expand_kwargs: [{filepath: a}, {filepath: b, soft_fail: true}]}
  - {id: ok_computed, operator: FileSensor, args: {filepath: f, soft_fail: {$expr: "1 > 2"}}}
  - {id: approval, operator: ApprovalOperator, args: {subject: s, defaults: approve}}
  - {id: choice, operator: HITLOperator, args: {subject: s, options: [red, blue], defaults: [red, green]}}
  - {id: ok_choice, operator: HITLOperator, args: {subject: s, options: [a, b], defaults: [a, b], multiple: true}}
  - {id: form, operator: HITLEntryOperator, args: {subject: s, params: {amount: {type: integer}}}}
  - id: weekday
    operator: BranchDayOfWeekOperator
    args: {week_day: Monday, follow_task_ids_if_true: [ok_inner, ok_stage], follow_task_ids_if_false: slots}
  - {id: ok_stage, kind: group, after: [weekday]}
  - {id: ok_inner, group: ok_stage, operator: EmptyOperator}
  - id: range
    operator: BranchDateTimeOperator
    args: {follow_task_ids_if_true: [], follow_task_ids_if_false: [], target_lower: null, target_upper: null}
  - id: external
    operator: ExternalTaskSensor
    args: {external_dag_id: d, external_task_id: t, external_task_ids: [a, a], failed_states: [success, FAILED]}
  - {id: run, operator: ExternalTaskSensor, args: {external_dag_id: d, skipped_states: [skipped]}}
  - {id: ok_task, operator: ExternalTaskSensor, args: {external_dag_id: d, external_task_id: t, skipped_states: [skipped]}}
  - id: trigger
    operator: TriggerDagRunOperator
    args: {trigger_dag_id: d, fail_when_dag_is_paused: true, conf: "{'a': 1}", logical_date: tomorrow}
  - {id: ok_trigger, operator: TriggerDagRunOperator, args: {trigger_dag_id: d, conf: "{{ params | tojson }}"}}
  - id: columns
    operator: SQLColumnCheckOperator
    args:
      table: t
      partition_clause: "day = 1;"
      column_mapping: {a: {nulls: {equal_to: 0}, min: {geq_to: 2, less_than: 2}, max: {tolerance: 1}}}
  - {id: table, operator: SQLTableCheckOperator, args: {table: t, checks: {rows: {sql: x}}}}
  - {id: generator, kind: python, decorator: virtualenv, code: "def generator():\n    yield 1"}
  - {id: stub, kind: python, decorator: stub, code: "def stub():\n    return 1"}
  - {id: ok_stub, kind: python, decorator: stub, code: "def ok_stub(): ..."}
  - id: assets
    operator: EmptyOperator
    args: {outlets: ["airflow://a", self, "s3://[b]/k", "postgres://me:pw@db/t", {$new: Asset}]}
  - {id: ok_assets, operator: EmptyOperator, args: {outlets: ["x-airflow://a", "http://[::1]/a", "abfss://c@a/p"]}}
