# One mistake in each spec. A missing dag_id or nodes is filled in, unless the case is as_is.
# `fixed` says that the finding has a patch; a case with no `finds` is a near miss that is correct.
no dag_id:
  spec: {nodes: [{id: a, operator: EmptyOperator}]}
  finds: error missing-key /dag_id
  says: "add one"
  as_is: true
newer version:
  spec: {spec_version: 2, novel: 1}
  finds: error unsupported-spec-version /spec_version
  says: "upgrade AutoAir"
misspelt top-level key:
  spec: {shedule: '@daily'}
  finds: error unknown-key /shedule
  says: "did you mean 'schedule'"
  fixed: true
removed DAG argument:
  spec: {schedule_interval: '@daily'}
  finds: error removed-argument /schedule_interval
  says: "schedule"
  fixed: true
task argument at the top:
  spec: {owner: data}
  finds: error unknown-key /owner
  says: "default_args"
  fixed: true
unknown zone:
  spec: {timezone: Europe/Berln}
  finds: error invalid-timezone /timezone
  says: "Europe/Berlin"
  fixed: true
offset for a zone:
  spec: {timezone: '+02:00'}
  finds: error invalid-timezone /timezone
  says: "use a name"
ambiguous date:
  spec: {start_date: 03/04/2026}
  finds: error invalid-date /start_date
  says: "2026-04-03 or 2026-03-04"
year last:
  spec: {start_date: 31.01.2026}
  finds: error invalid-date /start_date
  says: "write 2026-01-31"
  fixed: true
date that does not exist:
  spec: {start_date: 2026-02-30}
  finds: error invalid-date /start_date
  says: "is not a date"
YAML 1.1 boolean:
  spec: {catchup: no}
  finds: error wrong-type /catchup
  says: "write false"
  fixed: true
one tag for a list:
  spec: {tags: sales}
  finds: warning converted-value /tags
  says: "sales"
  fixed: true
long tag:
  spec: {tags: [xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx]}
  finds: error invalid-dag-argument /tags/0
  says: "shorten"
owner link without a host:
  spec: {owner_links: {data: wiki/data}}
  finds: error invalid-dag-argument /owner_links/data
  says: "https://"
fail_fast with another rule:
  spec: {fail_fast: true, default_args: {trigger_rule: all_done}}
  finds: error fail-fast-trigger-rule /default_args/trigger_rule
  says: "remove it"
  fixed: true
cron in a list:
  spec: {schedule: ['0 1 * * *']}
  finds: error wrong-type /schedule/0
  says: "MultipleCronTriggerTimetable"
notifier as a schedule:
  spec: {schedule: {$new: SmtpNotifier, args: {to: a@b.c}}}
  finds: error wrong-type /schedule
  says: "timetable"
timetable without its zone:
  spec: {schedule: {$new: CronTriggerTimetable, args: {cron: '0 1 * * *'}}}
  finds: error missing-argument /schedule/args/timezone
  says: "add it"
misspelt default:
  spec: {default_args: {retrys: 1}}
  finds: warning unused-default-arg /default_args/retrys
  says: "retries"
  fixed: true
own key in defaults:
  spec: {default_args: {cost_centre: 7}}
mistyped default:
  spec: {default_args: {retry_delay: soon}}
  finds: error wrong-type /default_args/retry_delay
  says: "90s"
default typed by a task:
  spec: {default_args: {poke_interval: 5m, filepath: /x}, nodes: [{id: a, operator: FileSensor}]}
param above its maximum:
  spec: {schedule: '@daily', params: {n: {default: 9, type: integer, maximum: 5}}}
  finds: error invalid-param-default /params/n/default
  says: "maximum"
the same in a manual DAG:
  spec: {params: {n: {default: 9, type: integer, maximum: 5}}}
  finds: warning invalid-param-default /params/n/default
  says: "maximum"
scheduled param without a default:
  spec: {schedule: '@daily', params: {n: {type: integer}}}
  finds: error invalid-param-default /params/n
  says: "add one"
manual param without a default:
  spec: {params: {n: {type: integer}, plain: {a: 1}}}
Python's name for a type:
  spec: {params: {n: {type: int, default: 1}}}
  finds: error invalid-param-schema /params/n/type
  says: "'integer'"
  fixed: true
unsound param schema:
  spec: {params: {n: {default: 1, minimum: low}}}
  finds: error invalid-param-schema /params/n
  says: "minimum"
param against its pattern:
  spec: {schedule: 1h, params: {n: {default: abc, pattern: '^[0-9]+$'}}}
  finds: error invalid-param-default /params/n/default
  says: "pattern"
param formats that Python lets pass:
  spec: {schedule: 1h, params: {t: {default: '06:00:00', format: time}, u: {default: soon, format: duration}}}
file outside the folder:
  spec: {files: {../x.sql: a}}
  finds: error invalid-file /files/..~1x.sql
  says: "relative path"
files that differ in case:
  spec: {files: {sql/a.sql: a, SQL/b.sql: b}}
  finds: error invalid-file /files/SQL~1b.sql
  says: "rename"
broken preamble:
  spec: {preamble: 'X = ('}
  finds: error python-syntax /preamble
  says: "("
one name imported twice:
  spec: {preamble: 'from os import path', nodes: [{id: a, kind: python, code: "from sys import path\ndef a(): print(path)"}]}
  finds: error import-clash /nodes/a/code
  says: "'as'"
no tasks:
  spec: {nodes: []}
  finds: warning no-tasks /nodes
  says: "add them"
node without an id:
  spec: {nodes: [{operator: EmptyOperator}]}
  finds: error missing-key /nodes/0/id
  says: "add one"
spaces in an id:
  spec: {nodes: [{id: send report, operator: EmptyOperator}]}
  finds: error invalid-id /nodes/send report/id
  says: "'send_report'"
  fixed: true
dot in a group's id:
  spec: {nodes: [{id: a.b, kind: group}, {id: c, group: a.b, operator: EmptyOperator}]}
  finds: error invalid-id /nodes/a.b/id
  says: "'a_b'"
  fixed: true
repeated id:
  spec: {nodes: [{id: a, operator: EmptyOperator}, {id: a, operator: EmptyOperator}]}
  finds: error duplicate-id /nodes/1/id
  says: "another"
one bare id in two groups:
  spec: {nodes: [{id: g, kind: group}, {id: a, group: g, operator: EmptyOperator}, {id: a, after: g.a, operator: EmptyOperator}]}
ambiguous bare id:
  spec: {nodes: [{id: g, kind: group}, {id: h, kind: group}, {id: a, group: g, operator: EmptyOperator}, {id: a, group: h, operator: EmptyOperator}, {id: b, after: a, operator: EmptyOperator}]}
  finds: error unknown-node /nodes/b/after
  says: "g.a, h.a"
misspelt upstream:
  spec: {nodes: [{id: extract, operator: EmptyOperator}, {id: b, after: [extrct], operator: EmptyOperator}]}
  finds: error unknown-node /nodes/b/after/0
  says: "'extract'"
  fixed: true
cycle:
  spec: {nodes: [{id: a, after: c, operator: EmptyOperator}, {id: b, after: a, operator: EmptyOperator}, {id: c, after: b, operator: EmptyOperator}]}
  finds: error dependency-cycle /nodes/a/after
  says: "a -> b -> c -> a"
cycle through a group:
  spec: {nodes: [{id: g, kind: group, after: b}, {id: a, group: g, operator: EmptyOperator}, {id: b, after: g, operator: EmptyOperator}]}
  finds: error dependency-cycle /nodes/g.a
  says: "g.a -> b -> g.a"
teardown after what follows its group:
  spec: {nodes: [{id: g, kind: group}, {id: w, group: g, operator: EmptyOperator}, {id: t, group: g, teardown: true, after: [w, b], operator: EmptyOperator}, {id: b, after: g, operator: EmptyOperator}]}
member after its own group:
  spec: {nodes: [{id: g, kind: group}, {id: a, group: g, after: g, operator: EmptyOperator}]}
  finds: error dependency-on-own-group /nodes/g.a/after
  says: "outside the group"
group inside itself:
  spec: {nodes: [{id: g, kind: group, group: g}]}
  finds: error invalid-group /nodes/g/group
  says: "inside itself"
task as a group:
  spec: {nodes: [{id: a, operator: EmptyOperator}, {id: b, group: a, operator: EmptyOperator}]}
  finds: error invalid-group /nodes/b/group
  says: "kind group"
misspelt operator:
  spec: {nodes: [{id: a, operator: EmptyOperater}]}
  finds: error unknown-class /nodes/a/operator
  says: "'EmptyOperator'"
  fixed: true
removed operator:
  spec: {nodes: [{id: a, operator: airflow.operators.dummy.DummyOperator}]}
  finds: error removed-class /nodes/a/operator
  says: "EmptyOperator"
  fixed: true
wrong module of a provider:
  spec: {nodes: [{id: a, operator: airflow.providers.standard.operators.EmptyOperator}]}
  finds: error unknown-class /nodes/a/operator
  says: "operators.empty."
  fixed: true
class outside the catalog:
  spec: {nodes: [{id: a, operator: team.ops.Load, args: {table: t, retry_delay: 5m}}]}
  finds: warning uncatalogued-class /nodes/a/operator
  says: "not checked"
misspelt decorator:
  spec: {nodes: [{id: a, decorator: virtualenvs, kind: python, code: "def l(): return [1]"}]}
  finds: error unknown-class /nodes/a/decorator
  says: "'virtualenv'"
  fixed: true
code without a kind:
  spec: {nodes: [{id: a, code: "def a(): pass"}]}
  finds: error missing-key /nodes/a/kind
  says: "kind: python"
  fixed: true
argument beside args:
  spec: {nodes: [{id: a, operator: BashOperator, bash_command: ls}]}
  finds: error unknown-key /nodes/a/bash_command
  says: "into args"
  fixed: true
node key inside args:
  spec: {nodes: [{id: b, operator: EmptyOperator}, {id: a, args: {after: [b]}, operator: EmptyOperator}]}
  finds: error unknown-argument /nodes/a/args/after
  says: "move it up"
  fixed: true
missing argument:
  spec: {nodes: [{id: a, operator: TriggerDagRunOperator}]}
  finds: error missing-argument /nodes/a/args/trigger_dag_id
  says: "add it"
misspelt required argument:
  spec: {nodes: [{id: a, operator: BashOperator, args: {bash_comand: ls}}]}
  finds: error unknown-argument /nodes/a/args/bash_comand
  says: "'bash_command'"
  fixed: true
removed argument:
  spec: {nodes: [{id: a, operator: PythonOperator, args: {provide_context: true, python_callable: {$function: 'def f(): pass'}}}]}
  finds: error removed-argument /nodes/a/args/provide_context
  says: "remove it"
  fixed: true
function as plain text:
  spec: {nodes: [{id: a, operator: PythonOperator, args: {python_callable: 'def f(): pass'}}]}
  finds: error wrong-type /nodes/a/args/python_callable
  says: "$function"
  fixed: true
number in env:
  spec: {nodes: [{id: a, operator: BashOperator, args: {bash_command: ls, env: {PORT: 80}}}]}
  finds: error wrong-type /nodes/a/args/env/PORT
  says: "write \"80\""
  fixed: true
number as text:
  spec: {nodes: [{id: a, operator: BashOperator, args: {bash_command: ls, retries: '3'}}]}
  finds: warning converted-value /nodes/a/args/retries
  says: "read as 3"
  fixed: true
removed trigger rule:
  spec: {nodes: [{id: a, operator: BashOperator, args: {bash_command: ls, trigger_rule: none_failed_or_skipped}}]}
  finds: error invalid-choice /nodes/a/args/trigger_rule
  says: "none_failed_min_one_success"
  fixed: true
dollar key that is no tag:
  spec: {nodes: [{id: a, operator: BashOperator, args: {bash_command: ls, executor_config: {$gt: 1}}}]}
  finds: error invalid-tag /nodes/a/args/executor_config/$gt
  says: "$literal"
  fixed: true
output in a plain field:
  spec: {nodes: [{id: l, kind: python, code: "def l(): return [1]"}, {id: a, operator: BashOperator, args: {bash_command: ls, pool: {$output: l}}}]}
  finds: error output-not-resolved /nodes/a/args/pool
  says: "bash_command"
output of a group:
  spec: {nodes: [{id: g, kind: group}, {id: l, group: g, kind: python, code: "def l(): return [1]"}, {id: f, inputs: {x: {$output: g}}, kind: python, code: "def f(x): print(x)"}]}
  finds: error invalid-output /nodes/f/inputs/x
  says: "name a task"
constant in expand:
  spec: {nodes: [{id: f, expand: {x: one, y: [1]}, kind: python, code: "def f(x, y): print(x, y)"}]}
  finds: error wrong-type /nodes/f/expand/x
  says: "partial"
  fixed: true
mapped and fixed:
  spec: {nodes: [{id: a, operator: BashOperator, args: {bash_command: ls}, expand: {bash_command: [a]}}]}
  finds: error invalid-mapping /nodes/a/args/bash_command
  says: "keep one"
unmappable argument:
  spec: {nodes: [{id: a, operator: BashOperator, args: {bash_command: ls}, expand: {retries: [1]}}]}
  finds: error invalid-mapping /nodes/a/expand/retries
  says: "one value"
mapping over a key:
  spec: {nodes: [{id: l, args: {multiple_outputs: true}, kind: python, code: "def l(): return dict(k=[1])"}, {id: f, expand: {x: {$output: l, key: k}}, kind: python, code: "def f(x): print(x)"}]}
  finds: error invalid-mapping /nodes/f/expand/x/key
  says: "return value"
mapping inside a mapped group:
  spec: {nodes: [{id: g, kind: group, expand: {y: [1]}}, {id: f, group: g, expand: {x: [1]}, kind: python, code: "def f(x): print(x)"}]}
  finds: error invalid-mapping /nodes/g.f/expand
  says: "only one"
input that no group has:
  spec: {nodes: [{id: f, inputs: {x: {$input: y}}, kind: python, code: "def f(x): print(x)"}]}
  finds: error invalid-mapping /nodes/f/inputs/x
  says: "group's expand"
outputs through a mapped group:
  spec: {nodes: [{id: g, kind: group, expand: {y: [1]}}, {id: l, group: g, kind: python, code: "def l(): return [1]"}, {id: m, inputs: {x: {$output: l}}, kind: python, code: "def f(x): print(x)"}, {id: f, group: g, inputs: {x: {$output: m}}, kind: python, code: "def f(x): print(x)"}]}
  finds: error no-definition-order /nodes/g
  says: "move the task"
task that names itself:
  spec: {nodes: [{id: a, operator: BashOperator, args: {bash_command: {$expr: a.task_id}}}]}
  finds: error no-definition-order /nodes/a
  says: "use after"
other rule after a setup:
  spec: {nodes: [{id: s, setup: true, operator: EmptyOperator}, {id: a, after: s, args: {trigger_rule: all_done}, operator: EmptyOperator}]}
  finds: error invalid-setup-teardown /nodes/a/args/trigger_rule
  says: "all_success"
  fixed: true
group as a setup:
  spec: {nodes: [{id: g, kind: group}, {id: a, group: g, operator: EmptyOperator}, {id: t, teardown: [g], operator: EmptyOperator}]}
  finds: error invalid-setup-teardown /nodes/t/teardown
  says: "setup task"
number for a flag:
  spec: {catchup: 0}
  finds: warning converted-value /catchup
  says: "read as false"
  fixed: true
number for a tag:
  spec: {tags: [2031]}
  finds: warning converted-value /tags/0
  says: "read as \"2031\""
  fixed: true
tags in one text:
  spec: {tags: "red, green"}
  finds: error wrong-type /tags
  says: '["red","green"]'
  fixed: true
duration for plain seconds:
  spec: {nodes: [{id: a, operator: TriggerDagRunOperator, args: {trigger_dag_id: b, poke_interval: 2m}}]}
  finds: warning converted-value /nodes/a/args/poke_interval
  says: "read as 120"
  fixed: true
fraction of a second:
  spec: {nodes: [{id: a, operator: TriggerDagRunOperator, args: {trigger_dag_id: b, poke_interval: 0.5}}]}
function by its bare name:
  spec: {preamble: "def f(): pass", nodes: [{id: a, operator: PythonOperator, args: {python_callable: f}}]}
  finds: error wrong-type /nodes/a/args/python_callable
  says: "$expr"
  fixed: true
param default with a computed item:
  spec: {params: {sizes: {$new: Param, args: {default: [{$expr: "2 ** 8"}]}}}}
date method on ds:
  spec: {nodes: [{id: a, operator: BashOperator, args: {bash_command: "echo {{ ds.year }}"}}]}
  finds: error unknown-template-variable /nodes/a/args/bash_command
  says: "logical_date"
weight strategy of a plugin:
  spec: {nodes: [{id: a, operator: EmptyOperator, args: {weight_rule: acme.weights.Oldest}}]}
  finds: warning needs-installation /nodes/a/args/weight_rule
  says: "priority_weight_strategies"
cron in an expression:
  spec: {schedule: {$expr: "CronTriggerTimetable('75 1 * * *', timezone='UTC')"}}
  finds: error invalid-cron /schedule/$expr
  says: "0 to 59"
Param in an expression:
  spec: {schedule: "@daily", params: {n: {$expr: "Param(0, type='integer', minimum=1)"}}}
  finds: error invalid-param-default /params/n/$expr
  says: "minimum"
template in a constant of the preamble:
  spec:
    preamble: "DAY = '{{ tomorrow_ds }}'"
    nodes: [{id: a, operator: BashOperator, args: {bash_command: {$expr: "f'echo {DAY}'"}}}]
  finds: error removed-template-variable /nodes/a/args/bash_command/$expr
  says: "tomorrow_ds"
f-string that adds quotes:
  spec:
    preamble: "WORD = 'hello'"
    nodes: [{id: a, operator: BashOperator, args: {bash_command: {$expr: "f'echo {{{{ {WORD!r} }}}}'"}}}]
template in code:
  spec:
    params: {city: Oslo}
    nodes: [{id: c, kind: code, code: "for n in 'ab':\n  BashOperator(task_id=n, bash_command='echo {{ params.cty }}')"}]
  finds: error unknown-param /nodes/c/code
  says: "use 'city'"
template in code with params of its own:
  spec: {nodes: [{id: c, kind: code, code: "BashOperator(task_id='a', bash_command='echo {{ params.n }}', params=dict(n=1))"}]}
script in code that changes its task:
  spec: {nodes: [{id: c, kind: code, code: "t = BashOperator(task_id='a', bash_command='sh go.sh')\nt.template_ext = ()"}]}
  finds: warning template-file-not-found /nodes/c/code
  says: "end it with a space"
id in code:
  spec: {nodes: [{id: c, kind: code, code: "EmptyOperator(task_id='a/b')"}]}
  finds: error invalid-id /nodes/c/code
  says: "a_b"
trigger rule in code:
  spec: {nodes: [{id: c, kind: code, code: "EmptyOperator(task_id='a', trigger_rule=TriggerRule.DUMMY)"}]}
  finds: error invalid-choice /nodes/c/code
  says: "always"
callable's arguments in code:
  spec:
    preamble: "def greet(name): print(name)"
    nodes: [{id: c, kind: code, code: "PythonOperator(task_id='a', python_callable=greet, op_kwargs={'nam': 1})"}]
  finds: error unknown-input /nodes/c/code
  says: "did you mean 'name'"
callable that only code can tell:
  spec: {nodes: [{id: c, kind: code, code: "PythonOperator(task_id='a', python_callable=lambda n: n, op_args=[1])"}]}
cycle closed by code:
  spec:
    nodes:
      - {id: a, operator: EmptyOperator}
      - {id: b, operator: EmptyOperator, after: [a]}
      - {id: c, kind: code, code: "x = EmptyOperator(task_id='x')\na << [x] << b"}
  finds: error dependency-cycle /nodes/c/code
  says: "a -> b -> x -> a"
edge in code that may not be drawn:
  spec:
    nodes:
      - {id: a, operator: EmptyOperator}
      - {id: b, operator: EmptyOperator, after: [a]}
      - {id: c, kind: code, code: "if dag.catchup:\n  b >> a"}
