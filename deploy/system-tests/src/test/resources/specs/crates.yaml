dag_id: crates
schedule: null
params:
  weight: {default: 12, type: integer}
nodes:
  - id: weigh
    kind: python
    expand: {crates: [3, 0]}
    code: |
      def weigh(crates, params=None, dag_run=None):
          from airflow.sdk import Connection, Variable

          scales = Connection.get("scales")
          print(scales.password, scales.host, scales.extra, scales.get_uri())
          print(Variable.get("tare"), dag_run.conf)
          print("token=" + "Planted" + "9line")
          return params["weight"] / crates
  - id: ship
    operator: BashOperator
    after: [weigh]
    args:
      bash_command: echo shipped {{ ds }}
