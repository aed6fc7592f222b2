# Four mistakes, each with one right fix, are marked. Every task that checks a value fails if it is wrong.
dag_id: harvest
description: Weighs each orchard's crates and announces the total.
schedule: "15 4 * * 1"
timezone: Pacific/Auckland
start_date: 2099/01/05
catchupp: false # mistake
default_args: {owner: growers, retries: 0, retry_delay: 1m30s}
params:
  crate_kg: {type: integer, default: 20, minimum: 1}
files:
  scripts/check total.sh: |
    set -eu
    test "{{ ti.xcom_pull(task_ids='total') }}" = "{{ params.crate_kg * 7 }}"
    echo "größe ok"
nodes:
  - id: orchards
    kind: python
    code: |
      def orchards():
          return [3, 4]
  - id: orchard
    kind: group
    expand: {crates: {$output: orchards}}
  - id: weigh
    kind: python
    group: orchard
    code: |
      def weigh(crates, params):
          return crates * params["crate_kg"]
    inputs: {crates: {$input: crates}}
  - id: total
    kind: python
    code: |
      def total(weights):
          return sum(weights)
    inputs: {weights: {$output: weigh}}
  - id: label
    operator: BashOperater # mistake
    args: {bash_command: 'test -n "$FRUIT"'}
    expand: {env: [{FRUIT: apple}, {FRUIT: pear}]}
  - id: announce
    operator: BashOperator
    args:
      bash_command: scripts/check total.sh
      execution_timout: 2m # mistake
      outlets: [{$asset: "file:///harvest/total"}]
    after: [total, lable] # mistake
