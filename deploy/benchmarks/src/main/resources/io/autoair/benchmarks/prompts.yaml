# A model wrote these prompts and labelled their graphs. A task is its class or job, then whether it
# is mapped, a setup or a teardown, then a trigger rule that is not the default.
one_task:
  prompt: Every day at 04:15, a task purge runs the shell command `find /tmp/exports -mtime +7 -delete`.
  schedule: 15 4 * * *
  tasks: {purge: BashOperator}
chain:
  prompt: On the hour, every hour, Python tasks extract, clean and load run in a row. Each gets only the result of the one before.
  schedule: 0 * * * *
  tasks: {extract: python, clean: python, load: python}
  edges: [extract > clean, clean > load]
fan_out:
  prompt: Manual only. A shell task dump runs first. Then the shell tasks compress and checksum run side by side.
  tasks: {dump: BashOperator, compress: BashOperator, checksum: BashOperator}
  edges: [dump > compress, dump > checksum]
fan_in:
  prompt: At 06:00 on Mondays, Python tasks north and south each return a sales figure, and a Python task total adds the two.
  schedule: 0 6 * * 1
  tasks: {north: python, south: python, total: python}
  edges: [north > total, south > total]
diamond:
  prompt: With no schedule, a do-nothing task begin starts the shell tasks lint and test, and a do-nothing task end waits for both.
  tasks: {begin: EmptyOperator, lint: BashOperator, test: BashOperator, end: EmptyOperator}
  edges: [begin > lint, begin > test, lint > end, test > end]
told_backwards:
  prompt: The shell task publish must not start before the shell task render, which itself needs the shell task fetch. I trigger it myself.
  tasks: {fetch: BashOperator, render: BashOperator, publish: BashOperator}
  edges: [fetch > render, render > publish]
two_lanes:
  prompt: Unscheduled, with two unrelated lanes of shell tasks. In one, pull_eu precedes push_eu. In the other, pull_us precedes push_us.
  tasks: {pull_eu: BashOperator, push_eu: BashOperator, pull_us: BashOperator, push_us: BashOperator}
  edges: [pull_eu > push_eu, pull_us > push_us]
file_sensor:
  prompt: Daily at 07:30, a task arrival waits until /data/in/orders.csv exists, then a shell task ingest copies it to /data/raw.
  schedule: 30 7 * * *
  tasks: {arrival: FileSensor, ingest: BashOperator}
  edges: [arrival > ingest]
other_dag_sensor:
  prompt: At midnight, a task upstream waits for the task done of the DAG billing, and then a Python task report prints a line.
  schedule: 0 0 * * *
  tasks: {upstream: ExternalTaskSensor, report: python}
  edges: [upstream > report]
trigger_other:
  prompt: Triggered by hand. After the shell task stage, a task handover starts the DAG named reporting.
  tasks: {stage: BashOperator, handover: TriggerDagRunOperator}
  edges: [stage > handover]
sql:
  prompt: At 02:00 on the first of each month, using the connection warehouse, a task clear empties the table totals and then a task fill inserts into it from orders.
  schedule: 0 2 1 * *
  tasks: {clear: SQLExecuteQueryOperator, fill: SQLExecuteQueryOperator}
  edges: [clear > fill]
email:
  prompt: At 18:00 on Fridays, a shell task summary builds a report, then a task notify emails team@example.com that it is ready.
  schedule: 0 18 * * 5
  tasks: {summary: BashOperator, notify: EmailOperator}
  edges: [summary > notify]
branch:
  prompt: No schedule. A Python task choose picks at random which of the shell tasks heads and tails runs, and the other is skipped.
  tasks: {choose: branch, heads: BashOperator, tails: BashOperator}
  edges: [choose > heads, choose > tails]
branch_and_join:
  prompt: No schedule. A Python task size sends the run to the shell task small or to the shell task large. A do-nothing task join follows both, and runs when none failed and at least one succeeded.
  tasks: {size: branch, small: BashOperator, large: BashOperator, join: EmptyOperator none_failed_min_one_success}
  edges: [size > small, size > large, small > join, large > join]
short_circuit:
  prompt: Daily at 09:00, a Python task gate returns whether today is a working day. If not, everything after it is skipped, which is the shell task sync.
  schedule: 0 9 * * *
  tasks: {gate: short_circuit, sync: BashOperator}
  edges: [gate > sync]
always_clean_up:
  prompt: Manual. The shell task work runs, and then the shell task tidy runs however work ended. Use a trigger rule, not a teardown.
  tasks: {work: BashOperator, tidy: BashOperator all_done}
  edges: [work > tidy]
alarm:
  prompt: Manual. The shell tasks left and right run in parallel. As soon as either fails, the shell task alarm runs.
  tasks: {left: BashOperator, right: BashOperator, alarm: BashOperator one_failed}
  edges: [left > alarm, right > alarm]
map_reduce:
  prompt: No schedule. A Python task names returns a list of files. A Python task count runs once for each, however many there are, and a Python task total sums the counts.
  tasks: {names: python, count: python mapped, total: python}
  edges: [names > count, count > total]
mapped_operator:
  prompt: Every 15 minutes, one dynamically mapped shell task ping echoes each of alpha, beta and gamma.
  schedule: "*/15 * * * *"
  tasks: {ping: BashOperator mapped}
group:
  prompt: Manual. After the shell task fetch comes a task group checks with the independent shell tasks nulls and ranges. The shell task ship follows the group.
  tasks: {fetch: BashOperator, checks.nulls: BashOperator, checks.ranges: BashOperator, ship: BashOperator}
  edges: [fetch > checks.nulls, fetch > checks.ranges, checks.nulls > ship, checks.ranges > ship]
setup_teardown:
  prompt: Manual, with three shell tasks. create is a setup task that starts a cluster, query uses it, and destroy is the teardown of create and comes after query.
  tasks: {create: BashOperator setup, query: BashOperator, destroy: BashOperator teardown}
  edges: [create > query, query > destroy, create > destroy]
portuguese:
  prompt: Todos os dias às 23:45, a tarefa de shell copiar faz uma cópia de segurança e depois a tarefa de shell verificar confere o resultado.
  schedule: 45 23 * * *
  tasks: {copiar: BashOperator, verificar: BashOperator}
  edges: [copiar > verificar]
