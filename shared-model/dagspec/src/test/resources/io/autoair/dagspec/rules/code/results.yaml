# A condition that returns nothing
#> warning condition-never-true: return True
nodes:
  - id: a
    kind: python
    decorator: short_circuit
    code: |
      def a():
          print(1)
---
# A condition that is sometimes true
nodes:
  - id: a
    kind: python
    decorator: short_circuit
    code: |
      def a(ds):
          if ds:
              return True
---
# A branch with a misspelt target
#> error unknown-branch-target: did you mean 'full_load'
nodes:
  - id: a
    kind: python
    decorator: branch
    code: |
      def a():
          return "full" if True else None
  - id: full_load
    operator: EmptyOperator
    after: [a]
---
# A branch with the bare id of a task in a group
#> error unknown-branch-target: 'load.rows'
nodes:
  - id: a
    operator: BranchPythonOperator
    args: {python_callable: {$function: "def f(): return ['rows']"}}
  - id: load
    kind: group
  - id: rows
    operator: EmptyOperator
    group: load
    after: [a]
---
# A branch with a yes or no
#> error unknown-branch-target: short_circuit
nodes:
  - id: a
    kind: python
    decorator: branch
    code: |
      def a():
          return True
  - id: b
    operator: EmptyOperator
    after: [a]
---
# A branch to a task further down
#> warning branch-target-not-downstream: 'after'
nodes:
  - id: a
    kind: python
    decorator: branch
    code: |
      def a():
          return "c"
  - id: b
    operator: EmptyOperator
    after: [a]
  - id: c
    operator: EmptyOperator
    after: [b]
---
# A branch to a group
nodes:
  - id: a
    kind: python
    decorator: branch
    code: |
      def a():
          return "load"
  - id: load
    kind: group
    after: [a]
  - id: rows
    operator: EmptyOperator
    group: load
---
# A branch to a task that code makes
nodes:
  - id: a
    kind: python
    decorator: branch
    code: |
      def a():
          return "made"
  - id: c
    kind: code
    code: |
      a >> EmptyOperator(task_id="made")
---
# Mapping over text
#> error unmappable-result: returns a str
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return ",".join(["x", "y"])
  - id: b
    kind: python
    expand: {x: {$output: a}}
    code: |
      def b(x):
          pass
---
# Mapping over nothing
#> error unmappable-result: returns None
nodes:
  - id: a
    kind: python
    code: |
      def a():
          print(1)
  - id: b
    kind: python
    expand: {x: {$output: a}}
    code: |
      def b(x):
          pass
---
# Mapping over a set
#> error unmappable-result: returns a set
nodes:
  - id: a
    kind: python
    code: |
      def a():
          found = {1, 2}
          return found
  - id: b
    kind: python
    expand: {x: {$output: a}}
    code: |
      def b(x):
          pass
---
# Mapping over what is sometimes nothing
#> warning unmappable-result: returns None
nodes:
  - id: a
    kind: python
    code: |
      def a(ds):
          if not ds:
              return
          return [1]
  - id: b
    kind: python
    expand: {x: {$output: a}}
    code: |
      def b(x):
          pass
---
# Mapping over a tuple
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return 1, 2
  - id: b
    kind: python
    expand: {x: {$output: a}}
    code: |
      def b(x):
          pass
---
# Mapping over the texts of a mapped task
nodes:
  - id: a
    kind: python
    expand: {n: [1]}
    code: |
      def a(n):
          return str(n)
  - id: b
    kind: python
    expand: {x: {$output: a}}
    code: |
      def b(x):
          pass
---
# expand_kwargs over a list of texts
#> error unmappable-result: list of dicts
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return ["x"]
  - id: b
    kind: python
    expand_kwargs: {$output: a}
    code: |
      def b(x):
          pass
---
# A key of a result that is pushed whole
#> error output-key-not-pushed: multiple_outputs
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return {"rows": 1}
  - id: b
    kind: python
    inputs: {x: {$output: a, key: rows}}
    code: |
      def b(x):
          pass
---
# A key that the annotation has pushed
nodes:
  - id: a
    kind: python
    code: |
      def a() -> dict[str, int]:
          return {"rows": 1}
  - id: b
    kind: python
    inputs: {x: {$output: a, key: rows}}
    code: |
      def b(x):
          pass
---
# A key that the function pushes
nodes:
  - id: a
    kind: python
    code: |
      def a(ti):
          ti.xcom_push("rows", 1)
  - id: b
    kind: python
    inputs: {x: {$output: a, key: rows}}
    code: |
      def b(x):
          pass
---
# A key that the result lacks
#> warning output-key-not-pushed: did you mean 'row'
nodes:
  - id: a
    kind: python
    args: {multiple_outputs: true}
    code: |
      def a():
          return {"row": 1}
  - id: b
    kind: python
    inputs: {x: {$output: a, key: rows}}
    code: |
      def b(x):
          pass
---
# Multiple outputs from a list
#> error multiple-outputs-result: returns a list
nodes:
  - id: a
    kind: python
    args: {multiple_outputs: true}
    code: |
      def a():
          return [1]
---
# Multiple outputs with a number for a key
#> error multiple-outputs-result: text key
nodes:
  - id: a
    kind: python
    code: |
      def a() -> dict:
          return {1: "x"}
---
# An open file
#> error unserialisable-xcom: a file
nodes:
  - id: a
    kind: python
    code: |
      def a():
          with open(__file__) as source:
              return source
---
# A path inside a dict
#> error unserialisable-xcom: str(...)
nodes:
  - id: a
    kind: python
    code: |
      from pathlib import Path
      def a():
          return {"to": [Path("x") / "y"]}
---
# The keys of a dict
#> error unserialisable-xcom: list(...)
nodes:
  - id: a
    kind: python
    code: |
      def a():
          rows = {"x": 1}
          return rows.keys()
---
# Bytes that are pushed
#> error unserialisable-xcom: decode
nodes:
  - id: a
    kind: python
    code: |
      def a(ti):
          ti.xcom_push(key="k", value="x".encode())
---
# What XCom can store
nodes:
  - id: a
    kind: python
    code: |
      from datetime import date
      def a():
          return [{1, 2}, (3,), date.today(), list(range(2)), b"x".decode()]
---
# A result that is not stored
nodes:
  - id: a
    kind: python
    args: {do_xcom_push: false}
    code: |
      def a():
          return range(2)
---
# A bash function with no command
#> error bash-result: returns None
nodes:
  - id: a
    kind: python
    decorator: bash
    code: |
      def a():
          print("true")
---
# A bash function with its command
nodes:
  - id: a
    kind: python
    decorator: bash
    code: |
      def a(ds):
          return f"echo {ds}"
