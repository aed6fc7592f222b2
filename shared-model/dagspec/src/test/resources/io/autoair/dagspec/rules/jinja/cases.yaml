cases:
  # Syntax
  - {bash: "echo {{ ds }} ${HOME} '{\"a\": {\"b\": 1}}' {# note #} {% do [].append(1) %}"}
  - {bash: "echo {% raw %}{{ .Id }} ${#a[@]}{% endraw %}"}
  - {bash: "set -e\necho {{ ds } {{ ts } }", finds: error template-syntax, says: "bash_command:2 ", fixed: "{{ ds }} {{ ts }}"}
  - {bash: "{% if ds }a{% endif %}", finds: error template-syntax, fixed: "{% if ds %}"}
  - {bash: "{% if ds %}a", finds: error template-syntax, says: "add {% endif %}"}
  - {bash: "echo ${#a[@]} {{ ds }} ${#b}", finds: error template-syntax, says: Bash, fixed: "{% raw %}${#a[@]}{% endraw %} {{ ds }} {% raw %}${#b}"}
  - {bash: "docker ps -f '{{.Id}}' {% raw %}{{.A}}{% endraw %}", finds: error template-syntax, says: Go template, fixed: "'{% raw %}{{.Id}}{% endraw %}' {% raw %}{{.A}}"}
  - {bash: "docker inspect -f '{{json .State}}'", finds: error template-syntax, fixed: "{% raw %}{{json .State}}"}
  - {bash: "helm x '{{- toYaml .Values }}'", finds: error template-syntax, fixed: "{% raw %}{{- toYaml"}
  - {bash: "docker inspect -f '{{range .Mounts}}{{.Name}}{{end}}'", finds: error template-syntax, fixed: "{% raw %}{{end}}"}
  - {bash: "echo {{.Id}} [[ ds ]]", jinja_environment_kwargs: {variable_start_string: "[[", variable_end_string: "]]"}}
  - {bash: "echo {{ ds }", jinja_environment_kwargs: {trim_blocks: true}, finds: error template-syntax, fixed: "{{ ds }}"}

  # Variables
  - bash: >-
      {{ conn }} {{ dag }} {{ dag_run }} {{ data_interval_end }} {{ data_interval_start }} {{ ds_nodash }}
      {{ inlets }} {{ logical_date }} {{ outlets }} {{ run_id }} {{ task }} {{ task_instance_key_str }}
      {{ task_reschedule_count }} {{ ts_nodash_with_tz }} {{ range(2) }} {{ var.value }} {{ var['json'] }}
  - {bash: "{{ execution_date | ds }} {{ execution_date }}", finds: error removed-template-variable, fixed: "{{ logical_date | ds }} {{ logical_date }}"}
  - {bash: "{{ yesterday_ds_nodash[:6] }} {{ next_ds }}", finds: "error removed-template-variable, error removed-template-variable", fixed: "{{ (data_interval_end | ds) }}"}
  - {bash: "{{ prev_ds }}", finds: error removed-template-variable, says: macros.ds_add}
  - {bash: "{{ execution_date | default(logical_date) }}"}
  - {bash: "{{ dag_run.execution_date }} {{ ti.execution_date }}", finds: "error removed-template-variable, error removed-template-variable", fixed: "{{ dag_run.logical_date }} {{ logical_date }}"}
  - {bash: "{{ logical_dte }}", finds: error unknown-template-variable, fixed: "{{ logical_date }}"}
  - {bash: "{{ table }}", params: {table: a}, finds: error unknown-template-variable, fixed: "{{ params.table }}"}
  - {bash: "{{ try_number }}", finds: error unknown-template-variable, fixed: "{{ ti.try_number }}"}
  - {bash: "{{ ds_add(ds, 1) }}", finds: error unknown-template-variable, fixed: "{{ macros.ds_add("}
  - {bash: "{{ dag_name }}", finds: error unknown-template-variable}
  - {bash: "{{ test_mode }}", finds: error unknown-template-variable}
  - {bash: "{{ start_date }}", finds: error unknown-template-variable}
  - {bash: "{{ expanded_ti_count }}", finds: error unknown-template-variable}
  - {bash: "{{ ref('orders') }}", finds: error unknown-template-variable, says: "{% raw %}"}
  - {bash: "{% if ds == '' %}{{ region }}{% endif %}", finds: warning unknown-template-variable}
  - {bash: "{% if region is defined %}{{ region }}{% endif %}"}
  - {bash: "{% set day = ds %}{% for n in [1] %}{{ day }}{{ n }}{{ loop.last }}{% endfor %}"}
  - {bash: "{{ region }} {{ prev_ds }}", user_defined_macros: {region: eu, prev_ds: x}}
  - {bash: "{{ region }}", user_defined_macros: {$expr: "dict(region='eu')"}}
  - {bash: "{{ region }}", preamble: import jinja2, template_undefined: {$expr: jinja2.Undefined}, finds: warning unknown-template-variable}

  # Members, filters and tests
  - {bash: "{{ macros.ds_add(ds, 1) }} {{ macros.datetime.now() }} {{ macros.uuid.uuid4() }}"}
  - {bash: "{{ macros.ds_ad(ds, 1) }}", finds: error unknown-template-variable, fixed: macros.ds_add(}
  - {bash: "{{ macros.warehouse.table() }}", finds: warning unknown-template-variable, unlike_airflow: a plugin may add it}
  - {bash: "{{ macros.datetime.timedelta(1) }}", finds: error unknown-template-variable, fixed: "{{ macros.timedelta(1)"}
  - {bash: "{{ var.vaule }}", finds: error unknown-template-variable, fixed: var.value}
  - {bash: "{{ var.bucket }}", finds: error unknown-template-variable, says: var.value.NAME}
  - {bash: "{{ logical_date | ts_nodash | lower }} {{ ds is not none }}"}
  - {bash: "{{ params | to_json }}", finds: error unknown-template-filter, fixed: "| tojson"}
  - {bash: "{{ ds | b64encode }}", finds: error unknown-template-filter, says: user_defined_filters}
  - {bash: "{{ ds | b64encode if ds == '' }}", finds: warning unknown-template-filter}
  - {bash: "{% if ds == '' %}{{ ds | b64encode }}{% endif %}", finds: warning unknown-template-filter}
  - {bash: "{% if ds == '' %}{% for a in [] %}{{ a | b64encode }}{% endfor %}{% endif %}", finds: error unknown-template-filter}
  - {bash: "{{ ds | shout }}", user_defined_filters: {shout: {$expr: str.upper}}}
  - {bash: "{{ ds is null }}", finds: error unknown-template-filter, fixed: is none}

  # Params
  - {bash: "{{ params.a }} {{ params['b-c'] }} {{ params.get('d') }} {{ params.e | default(1) }} {{ params.items() }}", params: {a: 1, b-c: 2}}
  - {bash: "{{ params.region_code }}", params: {region: eu}, finds: error unknown-param, fixed: "{{ params.region }}"}
  - {bash: "{{ params['regin'] }}", params: {region: eu}, finds: error unknown-param, fixed: "['region']"}
  - {bash: "{{ params.my_day }}", params: {my-day: 1}, finds: error unknown-param, says: my-day}
  - {bash: "{% if 'a' in params %}{{ params.a }}{% endif %}"}
  - {bash: "{{ params.values }}", params: {values: [1]}, finds: warning param-hidden-by-method, fixed: "params['values']"}
  - {bash: "{{ params.a }}", params: {$expr: dict(a=1)}}
  - nodes: [{id: own, operator: BashOperator, args: {bash_command: "{{ params.a }}", params: {a: 1}}}]
    bash: "{{ params.a }}"
    finds: error unknown-param
    says: /nodes/run/

  # Task ids
  - nodes: &grouped [{id: g, kind: group}, {id: count, group: g, operator: EmptyOperator}]
    bash: "{{ ti.xcom_pull('g.count') }} {{ ti.xcom_pull('far', dag_id='other') }} {{ ti.xcom_pull('g.' ~ ds) }}"
  - {nodes: *grouped, bash: "{{ ti.xcom_pull(task_ids='count') }}", finds: warning unknown-xcom-task, fixed: "task_ids='g.count'"}
  - {nodes: *grouped, bash: "{{ ti.xcom_pull(['g.cuont'], 'sample') }}", finds: warning unknown-xcom-task, fixed: "['g.count']"}
  - {nodes: *grouped, bash: "{{ ti.xcom_pull('g') }}", finds: warning unknown-xcom-task, says: is a group}
  - nodes: [{id: more, kind: code, code: "EmptyOperator(task_id='made')"}]
    bash: "{{ ti.xcom_pull('made') }}"

  # Runs without a logical date
  - {schedule: [{$asset: "s3://a/b"}], bash: "{{ ds }}", finds: error no-logical-date, fixed: "(dag_run.run_after | ds)"}
  - {schedule: {$asset: "s3://a/b"}, bash: "{{ data_interval_start }}", finds: error no-logical-date}
  - {schedule: {$asset: "s3://a/b"}, bash: "{{ run_id }} {{ ds | default('') }} {{ ds if dag_run.logical_date }}"}
  - schedule:
      $new: AssetOrTimeSchedule
      args:
        assets: [{$asset: "s3://a/b"}]
        timetable: {$new: CronTriggerTimetable, args: {cron: "@daily", timezone: UTC}}
    bash: "{{ ds }}"
    finds: warning no-logical-date

  # Where Airflow renders
  - {nodes: [{id: a, operator: BashOperator, args: {bash_command: date, env: {A: "{{ dss }}"}}}], finds: error unknown-template-variable, says: /env/A, fixed: "{{ ds }}"}
  - {nodes: [{id: a, operator: BashOperator, expand: {bash_command: ["{{ dss }}"]}}], finds: error unknown-template-variable, fixed: "{{ ds }}"}
  - {nodes: [{id: a, operator: BashOperator, expand_kwargs: [{bash_command: "{{ dss }}"}]}], finds: error unknown-template-variable, fixed: "{{ ds }}"}
  - {nodes: [{id: a, kind: python, code: "def a(x): return x", inputs: {x: [{y: "{{ dss }}"}]}}], finds: error unknown-template-variable, says: /inputs/x/0/y, fixed: "{{ ds }}"}
  - {nodes: [{id: a, kind: python, code: "def a(x): return x", expand: {x: ["{{ dss }}"]}}], finds: error unknown-template-variable, fixed: "{{ ds }}"}
  - nodes: [{id: a, operator: BashOperator, args: {bash_command: date}}]
    bash: date
    default_args: {cwd: "/tmp/{{ dss }}"}
    finds: error unknown-template-variable
    says: /default_args/cwd
    fixed: "{{ ds }}"
  - {nodes: [{id: a, operator: EmptyOperator}], default_args: {cwd: "{{ dss }}"}}
  - on_failure_callback: {$new: SmtpNotifier, args: {to: a@example.com, subject: "{{ reason }} {{ dss }}"}}
    finds: warning unknown-template-variable
    fixed: "{{ reason }} {{ ds }}"
  - default_args: {on_failure_callback: [{$new: SmtpNotifier, args: {to: a@example.com, subject: "{{ exception }"}}]}
    finds: warning template-syntax
    fixed: "{{ exception }}"

  # Where it does not
  - {nodes: [{id: a, operator: BashOperator, args: {bash_command: date, pool: "{{ params.pool }}"}}], finds: warning jinja-not-rendered, says: "bash_command, cwd, env"}
  - {nodes: [{id: a, operator: BashOperator, args: {bash_command: date, env: {"{{ ds }}": a}}}], finds: warning jinja-not-rendered}
  - {params: {day: "{{ ds }}", other: {type: string, default: "{{ ds }}"}}, finds: "warning jinja-not-rendered, warning jinja-not-rendered"}
  - {params: {pattern: "{{name}}"}, doc_md: "Reads {{ ds }}"}
  - nodes:
      - {id: a, operator: BashOperator, expand: {bash_command: [date]}, args: {doc_md: "{{ ds }", map_index_template: "{{ label }}"}}

  - nodes:
      - {id: g, kind: group, expand: {day: ["{{ ds }}"]}}
      - {id: a, group: g, operator: EmptyOperator}
    finds: warning jinja-not-rendered
  - {nodes: [{id: a, operator: SQLIntervalCheckOperator, args: {table: "t_{{ ds_nodash }}", metrics_thresholds: {n: 1}}}]}

  # Files
  - {bash: "cd /opt && ./load.sh", finds: error template-file-not-found, fixed: "./load.sh \""}
  - {bash: /opt/load.sh, finds: error template-file-not-found, fixed: "/opt/load.sh \""}
  - {bash: "/opt/load.sh "}
  - {bash: scripts/load.sh, finds: warning template-file-not-found, unlike_airflow: the DAGs folder may have it}
  - {bash: lod.sh, files: {load.sh: date}, finds: warning template-file-not-found, fixed: "\"load.sh\"}", unlike_airflow: the DAGs folder may have it}
  - {bash: ./load.sh, files: {load.sh: "echo {{ ds }}", unused.sh: "{{"}}
  - nodes: [{id: a, operator: BashOperator, args: {bash_command: bin/load.sh}}]
    bash: bin/load.sh
    files: {bin/load.sh: "set -e\necho {{ dss }}\n"}
    finds: error unknown-template-variable
    says: "/files/bin~1load.sh:2 "
    fixed: "{{ ds }}"
  - {bash: "{% set a = 1 %}{% include 'part' %}", files: {part: "{{ a }}{{ dss }}"}, finds: error unknown-template-variable, fixed: "{{ a }}{{ ds }}"}
  - {bash: "{% include 'part' ignore missing %}"}
  - {bash: "{% include 'part' %}", finds: warning template-file-not-found, unlike_airflow: the DAGs folder may have it}
  - {bash: "{% include 'a' %}", files: {a: "{% if false %}{% include 'a' %}{% endif %}"}}
  - nodes: [{id: a, operator: SQLExecuteQueryOperator, args: {conn_id: db, sql: "sql/{{ ds }}.sql"}}]
    finds: error template-file-not-found
  - nodes: [{id: a, operator: SQLExecuteQueryOperator, args: {conn_id: db, sql: select 1, parameters: {from: "s3://a/b.json"}}}]
    finds: error template-file-not-found
    fixed: "b.json{{ '' }}"
