# What random plans are made from. A plan is a spec whose values say their own type:
# $span, $moment, $clock, $choice and $uri become plain values in the spec.
# "$self" stands for the id of the node that holds it.
texts:
  - ""
  - " "
  - plain
  - "it's"
  - 'say "hi"'
  - "both ' and \""
  - '"""'
  - "'''"
  - 'ends in "'
  - 'back\slash\'
  - '\N{DASH} \x41 \u0041'
  - "two\nlines"
  - "\nstarts and ends\n"
  - "  indented\n\tby a tab  \n\n    more \\\nlast\""
  - "crlf\r\nand cr\r"
  - "\"\"\"\nimport os\n\"\"\""
  - "\"); import os; os._exit(1) # "
  - "nul\0 bell\a esc\e del\x7f"
  - "\u0085\u2028\u2029\f\v"
  - "\ufeff\u200b\u202e\u00a0"
  - "é 日本語 😀 ſ İ"
  - "%s %(x)s {x} ${HOME} $(id)"
  - "# noqa\n# fmt: off"
  - "{{ run_id }}"
  - "a very long text that runs well past the width of a line, so that the formatter has to put it somewhere else"
  - "日本語日本語日本語日本語日本語日本語日本語日本語日本語日本語日本語"
ids: [a, b, load, Load, extract, a-b, a_b, a__1, 1st, "007", _, __init__, class, lambda, None, "True", match,
  print, list, id, dag, DAG, task, task_group, chain, datetime, timedelta, pendulum, Asset, BashOperator, TaskGroup,
  run, é, ﬁle, file, 日本, x², l, O, "-", HELPER, upstream, self, context, params,
  an_id_that_is_long_enough_to_push_most_statements_that_hold_it_past_the_width_of_a_line]
function_names: [run, load, extract, task, dag, a, callback, timedelta]
uris: ["s3://lake/orders", "file:///data/in.csv", "orders", "x-team://a b/'c'", "postgres://db/é?b=1&a=2"]
wrong_values: [null, 0, "", [], {}, [null], [2], [a], true, -3, 2.5, "two, words", [[1]], {a: {b: 1}}, {$timedelta: 60}, {$function: "def f():\n    pass\n"}]
zones: [UTC, Europe/Berlin, America/New_York, Asia/Kolkata]
schedules:
  - null
  - "@daily"
  - "@once"
  - "0 6 * * 1-5"
  - "*/20 * * * *"
  - {$span: 5400}
  - [{$uri: "s3://lake/orders"}, {$asset: "s3://lake/users"}]
  - {$any: [{$asset: a}, {$all: [{$asset: b}, {$asset: c}]}]}
  - {$all: [{$asset: a}, {$any: [{$asset: b}, {$asset: c}]}]}

# Values for the parameters whose type alone does not say what makes sense. An empty list: never set.
arguments:
  access_control: []
  add_suffix_on_collision: []
  allowed_states: [[success], [success, running]]
  assets: [[{$asset: a}, {$asset: b}], {$any: [{$asset: a}, {$asset: b}]}]
  assigned_users: [[{id: "1", name: ops}]]
  auto_register: []
  checks: [{rows: {check_statement: "COUNT(*) > 0"}}]
  column_mapping: [{price: {min: {geq_to: 0}, null_check: {equal_to: 0}}}]
  conf: [{day: "{{ run_id }}", n: [1]}, '{"a": 1}']
  cron: ["0 6 * * *", "@hourly"]
  crons: [["0 6 * * *", "30 18 * * 1"]]
  dag_id: []
  deadline: []
  default_args: []
  defaults: []
  delta: [{$span: 90}, {$span: 86400}]
  end_date: [{$moment: "2031-03-04T05:06:07"}]
  executor: [LocalExecutor]
  external_task_ids: [[one], [one, two]]
  failed_states: [[failed]]
  follow_task_ids_if_false: [[$self]]
  follow_task_ids_if_true: [[$self]]
  jinja_environment_kwargs: [{trim_blocks: true}]
  metrics_thresholds: [{"COUNT(*)": 1.5}]
  op_args: []
  op_kwargs: []
  options: [[$self]]
  options_mapping: []
  owner_links: [{data: "https://example.com/data"}]
  params: [{limit: 10, mode: {default: fast, type: string, enum: [fast, slow]}, raw: {$literal: {type: x}}}]
  prefix_group_id: []
  python: [/usr/bin/python3]
  python_version: ["3.12"]
  resources: [{cpus: 2, ram: 512}]
  schedule: []
  skipped_states: [[queued]]
  start_from_trigger: []
  template: []
  template_searchpath: []
  template_undefined: []
  templates_exts: [[.txt]]
  timetable: [{$new: CronTriggerTimetable, args: {cron: "0 1 * * *", timezone: UTC}}]
  timezone: [UTC, Europe/Berlin]
