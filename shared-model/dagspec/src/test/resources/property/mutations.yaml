# Ways to break a plan. `dag` is merged into its top level, `task` into one of its tasks, and `nodes`
# are added. Airflow decides whether the result is broken, but must find each of these so at least
# once, unless `expect` says that it is `harmless`, or that it fails only `when-run`.
misspelt argument: {task: {args: {retrys: 2}}}
removed argument: {task: {args: {task_concurrency: 2}}}
removed context flag: {task: {args: {provide_context: true}}}
removed DAG argument: {dag: {schedule_interval: "@daily"}}
unknown DAG argument: {dag: {retries: 3}}
removed trigger rule: {task: {args: {trigger_rule: none_failed_or_skipped}}}
unknown weight rule: {task: {args: {weight_rule: heavy}}}
no pool slots: {task: {args: {pool_slots: 0}}}
no pool slots by default: {dag: {default_args: {pool_slots: -1}}}
unknown resource: {task: {args: {resources: {memory: 4}}}}
resource as text: {task: {args: {resources: {cpus: 500m}}}}
unknown upstream: {task: {after: [nowhere]}}
own upstream: {task: {after: [$self]}}
unknown operator: {nodes: [{id: m, operator: BashOperater, args: {bash_command: x}}]}
removed operator: {nodes: [{id: m, operator: airflow.operators.dummy.DummyOperator}]}
unknown decorator: {nodes: [{id: m, kind: python, decorator: dockr, code: "def m():\n    pass\n"}]}
unknown group: {nodes: [{id: m, operator: EmptyOperator, group: nowhere}]}
id with a space: {nodes: [{id: "m 1", operator: EmptyOperator}]}
DAG id with a slash: {dag: {dag_id: a/b}}
group id with a dot: {nodes: [{id: m.n, kind: group}, {id: o, group: m.n, operator: EmptyOperator}]}
repeated id: {nodes: [{id: m, operator: EmptyOperator}, {id: m, operator: EmptyOperator}]}
id of a group's join: {nodes: [{id: m, kind: group}, {id: upstream_join_id, group: m, operator: EmptyOperator}]}
cycle: {nodes: [{id: m, operator: EmptyOperator, after: [n]}, {id: n, operator: EmptyOperator, after: [m]}]}
cycle through a group:
  nodes:
    - {id: m, kind: group, after: [o]}
    - {id: n, group: m, operator: EmptyOperator}
    - {id: o, operator: EmptyOperator, after: [m.n]}
bad cron: {dag: {schedule: "61 * * * *"}}
unknown preset: {dag: {schedule: "@fortnightly"}}
zero interval: {dag: {schedule: {$span: 0}}}
zero timetable interval: {dag: {schedule: {$new: DeltaTriggerTimetable, args: {delta: {$span: 0}}}}}
bad timetable cron: {dag: {schedule: {$new: CronDataIntervalTimetable, args: {cron: often, timezone: UTC}}}}
bad timetable zone: {dag: {schedule: {$new: CronTriggerTimetable, args: {cron: "0 1 * * *", timezone: Mars/Base}}}}
no crons: {dag: {schedule: {$new: MultipleCronTriggerTimetable, args: {crons: [], timezone: UTC}}}}
nested asset timetables:
  dag:
    schedule:
      $new: AssetOrTimeSchedule
      args:
        assets: [{$asset: a}]
        timetable: {$new: AssetOrTimeSchedule, args: {assets: [{$asset: b}], timetable: {$new: OnceTimetable}}}
continuous with many runs: {dag: {schedule: "@continuous", max_active_runs: 4}}
catchup with no start: {dag: {schedule: "@daily", catchup: true, start_date: null, timezone: UTC, default_args: {}}}
long tag: {dag: {tags: [ttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttt]}}
bad owner link: {dag: {owner_links: {data: nowhere}}}
fail fast: {dag: {fail_fast: true}, task: {args: {trigger_rule: all_done}}}
param with no default: {dag: {schedule: "@daily", params: {n: {type: integer}}}}
param against its schema: {dag: {schedule: "@daily", params: {n: {type: integer, default: x}}}}
param with no default and no schedule: {expect: harmless, dag: {schedule: null, params: {}}, nodes: [{id: m, operator: EmptyOperator, args: {params: {n: {type: integer}}}}]}
task param with no default: {expect: when-run, dag: {schedule: "@daily"}, nodes: [{id: m, operator: EmptyOperator, args: {params: {n: {type: integer}}}}]}
reserved asset scheme: {task: {args: {outlets: [{$asset: "Airflow://x"}]}}}
reserved asset name: {task: {args: {inlets: [{$uri: self}]}}}
blank asset: {task: {args: {outlets: [{$asset: " "}]}}}
asset with a bracket: {task: {args: {outlets: [{$asset: "s3://[bucket]/key"}]}}}
asset on IPv6: {expect: harmless, task: {args: {outlets: [{$asset: "http://[::1]:80/a[0]"}]}}}
asset with no name: {task: {args: {outlets: [{$new: Asset, args: {group: g}}]}}}
asset named apart from its URI: {expect: harmless, task: {args: {outlets: [{$new: Asset, args: {name: "airflow://x", uri: self}}]}}}
empty alias: {task: {args: {outlets: [{$new: AssetAlias, args: {name: ""}}]}}}
unclosed Jinja: {nodes: [{id: m, operator: BashOperator, args: {bash_command: "echo {{ ds"}}]}
Jinja comment in Bash: {nodes: [{id: m, operator: BashOperator, args: {bash_command: "echo ${#x}"}}]}
removed variable: {nodes: [{id: m, operator: BashOperator, args: {bash_command: "{{ execution_date }}"}}]}
unknown filter: {nodes: [{id: m, operator: BashOperator, args: {bash_command: "{{ ds | shout }}"}}]}
unknown macro: {nodes: [{id: m, operator: BashOperator, args: {bash_command: "{{ macros.ds_ad(ds, 1) }}"}}]}
Jinja in an input: {nodes: [{id: m, kind: python, code: "def m(x):\n    return x\n", inputs: {x: ["{% if %}"]}}]}
broken template file: {dag: {files: {q.sql: "{% endif %}"}}, nodes: [{id: m, operator: SQLExecuteQueryOperator, args: {sql: q.sql}}]}
template file: {expect: harmless, dag: {files: {sql/q.sql: "SELECT '{{ run_id }}'\n"}}, nodes: [{id: m, operator: SQLExecuteQueryOperator, args: {sql: sql/q.sql}}]}
Python syntax: {nodes: [{id: m, kind: python, code: "def m(:\n    pass\n"}]}
missing input: {nodes: [{id: m, kind: python, code: "def m(x):\n    return x\n"}]}
extra input: {nodes: [{id: m, kind: python, code: "def m():\n    pass\n", inputs: {x: 1}}]}
context default: {nodes: [{id: m, kind: python, code: "def m(ds=1):\n    return ds\n"}]}
context before an input: {nodes: [{id: m, kind: python, code: "def m(ds, x):\n    return x\n", inputs: {x: 1}}]}
method: {nodes: [{id: m, kind: python, code: "def m(self):\n    pass\n", inputs: {self: 1}}]}
undefined expression: {task: {args: {retries: {$expr: RETRIES}}}}
preamble constant: {expect: harmless, dag: {preamble: "RETRIES = 3\n"}, task: {args: {retries: {$expr: RETRIES + 1}}}}
mapped over a constant: {nodes: [{id: m, operator: BashOperator, expand: {bash_command: x}}]}
mapped and fixed: {nodes: [{id: m, operator: BashOperator, args: {bash_command: x}, expand: {bash_command: [y]}}]}
mapped over retries: {nodes: [{id: m, operator: EmptyOperator, expand: {retries: [1, 2]}}]}
mapped over a default: {dag: {default_args: {doc: x}}, nodes: [{id: m, operator: EmptyOperator, expand: {doc: [y]}}]}
keyword sets over retries: {nodes: [{id: m, operator: EmptyOperator, expand_kwargs: [{retries: 1}]}]}
keyword set that lacks one: {nodes: [{id: m, operator: BashOperator, expand_kwargs: [{bash_command: x}, {cwd: /}]}]}
mapped over a context key: {nodes: [{id: m, kind: python, code: "def m(ds):\n    return ds\n", expand: {ds: [1]}}]}
mapped over a key:
  nodes:
    - {id: m, kind: python, code: "def m():\n    pass\n"}
    - {id: n, operator: BashOperator, expand: {bash_command: {$output: m, key: k}}}
mapped in a mapped group:
  nodes:
    - {id: m, kind: group, expand: {x: [1]}}
    - {id: n, group: m, operator: BashOperator, expand: {bash_command: [x]}}
always in a mapped group:
  nodes:
    - {id: m, kind: group, expand: {x: [1]}}
    - {id: n, group: m, operator: EmptyOperator, args: {trigger_rule: always}}
    - {id: o, operator: EmptyOperator, after: [m]}
mapped params: {expect: harmless, nodes: [{id: m, operator: EmptyOperator, args: {params: {a: 1}}, expand: {params: [{b: 2}]}}]}
output read early:
  nodes:
    - {id: m, kind: python, code: "def m():\n    pass\n"}
    - {id: n, operator: TriggerDagRunOperator, args: {trigger_dag_id: {$output: m}}}
output among mapped items:
  nodes:
    - {id: m, kind: python, code: "def m():\n    pass\n"}
    - {id: n, operator: DateTimeSensor, expand: {target_time: [{$output: m}]}}
output in a keyword set:
  expect: when-run
  nodes:
    - {id: m, kind: python, code: "def m():\n    pass\n"}
    - {id: n, operator: BashOperator, expand_kwargs: [{bash_command: {$output: m}}]}
setup that is a teardown: {nodes: [{id: m, operator: EmptyOperator, setup: true, teardown: []}]}
trigger rule after a setup:
  nodes:
    - {id: m, operator: EmptyOperator, setup: true}
    - {id: n, operator: EmptyOperator, after: [m], args: {trigger_rule: one_success}}
output outside a template:
  expect: when-run
  nodes:
    - {id: m, kind: python, code: "def m():\n    pass\n"}
    - {id: n, operator: BashOperator, args: {bash_command: x, output_encoding: {$output: m}}}
negative sensor timeout: {nodes: [{id: m, operator: FileSensor, args: {filepath: f, timeout: -1}}]}
negative mapped interval: {nodes: [{id: m, operator: FileSensor, args: {filepath: f}, expand: {poke_interval: [1, -1]}}]}
sensor mode: {nodes: [{id: m, operator: FileSensor, args: {filepath: f, mode: defer}}]}
soft and never fail: {dag: {default_args: {soft_fail: true}}, nodes: [{id: m, kind: python, decorator: sensor, code: "def m():\n    return True\n", args: {never_fail: true}}]}
supplied by the subclass: {nodes: [{id: m, operator: ApprovalOperator, args: {subject: s, options: [a]}}]}
supplied by the decorator: {nodes: [{id: m, kind: python, decorator: bash, code: "def m():\n    return 1\n", args: {bash_command: x}}]}
no options: {nodes: [{id: m, operator: HITLOperator, args: {subject: s, options: []}}]}
default not offered: {nodes: [{id: m, operator: HITLOperator, args: {subject: s, options: [a], defaults: b}}]}
two defaults: {nodes: [{id: m, operator: HITLOperator, args: {subject: s, options: [a, b], defaults: [a, b]}}]}
two defaults of several: {expect: harmless, nodes: [{id: m, operator: HITLOperator, args: {subject: s, options: [a, b], defaults: [a, b], multiple: true}}]}
approval default: {nodes: [{id: m, operator: ApprovalOperator, args: {subject: s, defaults: approve}}]}
entry default: {nodes: [{id: m, operator: HITLEntryOperator, args: {subject: s, defaults: Go}}]}
option mapping: {nodes: [{id: m, operator: HITLBranchOperator, args: {subject: s, options: [m], options_mapping: {x: m}}}]}
reserved param: {dag: {params: {_options: 1}}, nodes: [{id: m, operator: ApprovalOperator, args: {subject: s}}]}
form field with no default: {dag: {schedule: null}, nodes: [{id: m, operator: HITLEntryOperator, args: {subject: s, params: {n: {type: integer}}}}]}
DAG param with no default before a form: {dag: {schedule: null, params: {n: {type: integer}}}, nodes: [{id: m, operator: ApprovalOperator, args: {subject: s}}]}
lambda in a virtualenv: {nodes: [{id: m, operator: PythonVirtualenvOperator, args: {python_callable: {$expr: "lambda: 1"}}}]}
generator in a virtualenv: {nodes: [{id: m, kind: python, decorator: virtualenv, code: "def m():\n    yield 1\n"}]}
inner generator: {expect: harmless, nodes: [{id: m, kind: python, decorator: virtualenv, code: "def m():\n    def g():\n        yield 1\n\n    return list(g())\n"}]}
Python 2: {nodes: [{id: m, kind: python, decorator: virtualenv, code: "def m(x):\n    return x\n", inputs: {x: 1}, args: {python_version: "2.7"}}]}
no interpreter: {nodes: [{id: m, kind: python, decorator: external_python, code: "def m():\n    pass\n", args: {python: ""}}]}
stub with a body: {nodes: [{id: m, kind: python, decorator: stub, code: "def m():\n    return 1\n"}]}
stub of dots: {expect: harmless, nodes: [{id: m, kind: python, decorator: stub, code: "def m(): ...\n"}]}
paused check: {nodes: [{id: m, operator: TriggerDagRunOperator, args: {trigger_dag_id: d, fail_when_dag_is_paused: true}}]}
conf that is not JSON: {expect: when-run, nodes: [{id: m, operator: TriggerDagRunOperator, args: {trigger_dag_id: d, conf: "{'a': 1}"}}]}
no time range: {nodes: [{id: m, operator: BranchDateTimeOperator, args: {follow_task_ids_if_true: m, follow_task_ids_if_false: m, target_lower: null, target_upper: null}}]}
unknown branch: {expect: when-run, nodes: [{id: m, operator: BranchDayOfWeekOperator, args: {follow_task_ids_if_true: nowhere, follow_task_ids_if_false: m, week_day: monday}}]}
unknown weekday: {nodes: [{id: m, operator: DayOfWeekSensor, args: {week_day: [Mon]}}]}
Jinja before the trigger: {nodes: [{id: m, operator: DateTimeSensorAsync, args: {target_time: "{{ ds }}", start_from_trigger: true}}]}
task and group awaited: {nodes: [{id: m, operator: ExternalTaskSensor, args: {external_dag_id: d, external_task_id: t, external_task_group_id: g}}]}
task and no tasks awaited: {expect: harmless, nodes: [{id: m, operator: ExternalTaskSensor, args: {external_dag_id: d, external_task_id: t, external_task_ids: []}}]}
task state of a run: {nodes: [{id: m, operator: ExternalTaskSensor, args: {external_dag_id: d, failed_states: [upstream_failed]}}]}
state with two meanings: {nodes: [{id: m, operator: ExternalTaskSensor, args: {external_dag_id: d, skipped_states: [success]}}]}
no recursion: {nodes: [{id: m, operator: ExternalTaskMarker, args: {external_dag_id: d, external_task_id: t, recursion_depth: 0}}]}
unknown column check: {nodes: [{id: m, operator: SQLColumnCheckOperator, args: {table: t, column_mapping: {c: {nulls: {equal_to: 0}}}}}]}
empty column range: {nodes: [{id: m, operator: SQLColumnCheckOperator, args: {table: t, column_mapping: {c: {min: {greater_than: 1, leq_to: 1}}}}}]}
closed column range: {expect: harmless, nodes: [{id: m, operator: SQLColumnCheckOperator, args: {table: t, column_mapping: {c: {min: {geq_to: 1, leq_to: 1}}}}}]}
equal and bounded: {nodes: [{id: m, operator: SQLColumnCheckOperator, args: {table: t, column_mapping: {c: {max: {equal_to: 1, leq_to: 1}}}}}]}
table check with no statement: {nodes: [{id: m, operator: SQLTableCheckOperator, args: {table: t, checks: {c: {statement: x}}}}]}
semicolon in a partition: {nodes: [{id: m, operator: SQLTableCheckOperator, args: {table: t, checks: {c: {check_statement: x}}, partition_clause: "a;"}}]}
group with no prefix:
  expect: harmless
  nodes:
    - {id: m, kind: group, args: {prefix_group_id: false}}
    - {id: n, group: m, operator: EmptyOperator}
id repeated in a group with no prefix:
  nodes:
    - {id: n, operator: EmptyOperator}
    - {id: m, kind: group, args: {prefix_group_id: false}}
    - {id: n, group: m, operator: EmptyOperator}
required argument by default: {expect: harmless, dag: {default_args: {bash_command: x}}, nodes: [{id: m, operator: BashOperator}]}
required argument of a mapped task by default: {expect: harmless, dag: {default_args: {bash_command: x}}, nodes: [{id: m, operator: BashOperator, expand: {cwd: [/]}}]}
sensor default of a mapped task: {dag: {default_args: {poke_interval: -1}}, nodes: [{id: m, operator: FileSensor, expand: {filepath: [a]}}]}
input by default: {expect: harmless, dag: {default_args: {x: 1}}, nodes: [{id: m, kind: python, code: "def m(x):\n    return x\n"}]}
params by default: {expect: harmless, dag: {default_args: {params: {a: 1}}}}
mapped over nothing: {expect: harmless, nodes: [{id: m, operator: BashOperator, expand: {bash_command: []}}]}
outlet of a mapped task: {expect: harmless, nodes: [{id: m, operator: BashOperator, args: {outlets: [{$asset: a}]}, expand: {bash_command: [x]}}]}
no assets: {expect: harmless, dag: {schedule: []}}
start date on a task alone: {expect: harmless, dag: {start_date: null, timezone: UTC, catchup: false}, task: {args: {start_date: {$moment: "2026-02-03T00:00"}}}}
deadline:
  expect: harmless
  dag:
    preamble: "from airflow.sdk.definitions.deadline import DeadlineReference\n"
    deadline:
      $new: DeadlineAlert
      args:
        reference: {$expr: DeadlineReference.DAGRUN_QUEUED_AT}
        interval: {$span: 3600}
        callback: {$new: AsyncCallback, args: {callback_callable: alerts.late}}
deadline that is not awaited:
  dag:
    preamble: "from airflow.sdk.definitions.deadline import DeadlineReference\n"
    deadline:
      $new: DeadlineAlert
      args:
        reference: {$expr: DeadlineReference.DAGRUN_QUEUED_AT}
        interval: {$span: 3600}
        callback: {$new: AsyncCallback, args: {callback_callable: {$function: "def late():\n    pass\n"}}}
watched asset:
  expect: harmless
  dag: {schedule: [{$new: Asset, args: {name: a, watchers: [{$new: AssetWatcher, args: {name: w, trigger: {$new: FileDeleteTrigger, args: {filepath: /in}}}}]}}]}
unknown Jinja option: {dag: {jinja_environment_kwargs: {trim_block: true}}, nodes: [{id: m, operator: BashOperator, args: {bash_command: x}}]}
date in a param: {dag: {params: {day: {$datetime: "2026-02-03T00:00"}}}}
date in an asset's extra: {task: {args: {outlets: [{$new: Asset, args: {name: a, extra: {f: {$timedelta: 1}}}}]}}}
negative run timeout: {dag: {dagrun_timeout: {$timedelta: -3}}}
