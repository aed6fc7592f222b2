dag_id: stock_count
description: Counts the stock of each shop.
schedule: "15 4 * * 1-5"
timezone: America/Chicago
start_date: 2026-03-01
tags: [stock]
default_args: {owner: retail, retries: 1, retry_delay: 1h30m}
params:
  unit: {type: string, default: box, enum: [box, pallet]}
  dry: false
files:
  sql/count.sql: "SELECT count(*) FROM stock WHERE day = '{{ ds }}'"
nodes:
  - id: shops
    kind: python
    code: |
      def shops():
          return ['north', 'south']
  - id: count
    kind: group
    args: {tooltip: One task for each shop}
  - id: each
    kind: python
    group: count
    code: |
      import math

      def each(shop, unit):
          return math.floor(len(shop) / 2)
    inputs: {unit: "{{ params.unit }}"}
    expand: {shop: {$output: shops}}
  - id: query
    operator: SQLExecuteQueryOperator
    group: count
    args: {conn_id: warehouse, sql: sql/count.sql}
    after: [each]
  - id: announce
    operator: BashOperator
    args:
      bash_command: |
        set -e
        echo "counted $ROWS" \
          | tee /dev/null
      env: {ROWS: {$output: query}}
      execution_timeout: 90s
      outlets: ["file:///stock/count"]
    after: [count]
