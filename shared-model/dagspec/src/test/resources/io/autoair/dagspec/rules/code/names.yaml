# A standard module that is not imported
#> error undefined-name: add 'import math' inside
nodes:
  - id: a
    kind: python
    code: |
      def a():
          """Doc."""
          return math.floor(2.5)
---
# One fix adds both imports
#> error undefined-name: 'import datetime'
#> error undefined-name: from decimal import Decimal
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return [datetime.date.today(), Decimal(1)]
---
# An expression gets its import in the preamble
#> error undefined-name: to 'preamble'
nodes:
  - id: a
    operator: EmptyOperator
    args: {doc: {$expr: "os.getcwd()"}}
---
# A misspelt local
#> error undefined-name: did you mean 'total'
nodes:
  - id: a
    kind: python
    code: |
      def a():
          total = 1
          return totl
---
# A context key that is no parameter
#> error undefined-name: function's parameters
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return run_id
---
# Another node's function
#> error undefined-name: $output: first
nodes:
  - id: first
    kind: python
    code: |
      def first():
          return 1
  - id: a
    kind: python
    code: |
      def a():
          return first.x()
---
# JSON's spelling
#> error undefined-name: True
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return {"ok": true}
---
# A class's variables are hidden from its methods
#> error undefined-name: 'size'
nodes:
  - id: a
    kind: python
    code: |
      def a():
          class Box:
              size = 1
              def get(self):
                  return size
          return Box().get()
---
# Every way to define a name
preamble: |
  from typing import TYPE_CHECKING
  if TYPE_CHECKING:
      from airflow.utils.dates import days_ago
  LIMIT = 3
  def helper():
      return LATER
  LATER = 1
nodes:
  - id: a
    kind: python
    code: |
      import json
      def a(*rest):
          import os.path
          total: Unevaluated = 0
          def add(n):
              nonlocal total
              total += n
          for i in range(LIMIT):
              if i:
                  add(before)
              before = i
          if any((last := x) > 0 for x in [1]):
              add(last)
          match {"k": [1, 2]}:
              case {"k": [head, *tail]}:
                  add(head + len(tail))
          try:
              unicode
          except NameError as error:
              print(error)
          return json.dumps([total, helper(), os.path.basename(__file__)])
---
# A star import may define anything
preamble: |
  from math import *
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return floor(2.5)
---
# Code nodes see the provided names and each other
nodes:
  - id: start
    operator: EmptyOperator
  - id: one
    kind: code
    code: |
      names = ["x", "y"]
  - id: two
    kind: code
    after: [one]
    code: |
      for name in names:
          start >> EmptyOperator(task_id=f"t_{name}", retry_delay=timedelta(1), dag=dag)
---
# Another node's import works, for as long as it stays
#> warning undefined-name: another node
nodes:
  - id: a
    kind: python
    code: |
      import json
      def a():
          return json.dumps(1)
  - id: b
    kind: python
    code: |
      def b():
          return json.dumps(2)
---
# A helper that nothing uses cannot fail
#> warning undefined-name: 'nowhere'
preamble: |
  def unused():
      return nowhere
nodes:
  - id: a
    operator: EmptyOperator
---
# A helper that a task uses can
#> error undefined-name: 'nowhere'
preamble: |
  def used():
      return nowhere
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return used()
---
# A callback's failure is only logged
#> warning undefined-name: 'nowhere'
nodes:
  - id: a
    kind: python
    args: {on_success_callback: {$function: "def done(context): nowhere()"}}
    code: |
      def a():
          pass
---
# An isolated function does not see the imports of the file
#> error name-outside-isolated-function: 'import json' inside
nodes:
  - id: a
    kind: python
    decorator: external_python
    args: {python: {$expr: "__import__('sys').executable"}, expect_airflow: false}
    code: |
      import json
      def a():
          return json.dumps(1)
---
# Nor its constants
#> error name-outside-isolated-function: pass it as an argument
preamble: |
  LIMIT = 1
nodes:
  - id: a
    kind: python
    decorator: external_python
    args: {python: {$expr: "__import__('sys').executable"}, expect_airflow: false}
    code: |
      def a():
          return LIMIT
---
# An isolated function that has all it needs
nodes:
  - id: a
    kind: python
    decorator: external_python
    args: {python: {$expr: "__import__('sys').executable"}, expect_airflow: false}
    code: |
      def a(ds):
          import json
          return json.dumps([ds, virtualenv_string_args])
---
# An assignment hides a global
#> error used-before-assignment: hides the global
preamble: |
  COUNT = 0
nodes:
  - id: a
    kind: python
    code: |
      def a():
          COUNT += 1
---
# A local named after its own module
#> error used-before-assignment: hides the global
nodes:
  - id: a
    kind: python
    code: |
      import time
      def a():
          time = time.time()
          return time
---
# A sum that never starts
#> error used-before-assignment: value first
nodes:
  - id: a
    kind: python
    code: |
      def a():
          for n in [1, 2]:
              total = total + n
          return total
---
# A declared global
preamble: |
  COUNT = 0
nodes:
  - id: a
    kind: python
    code: |
      def a():
          global COUNT
          COUNT += 1
---
# A constant that comes too late
#> error used-before-assignment: line 2
preamble: |
  B = A + 1
  A = 1
nodes:
  - id: a
    operator: EmptyOperator
---
# A helper called with too little
#> error call-arguments: needs a value for 'unit'
preamble: |
  def label(n, unit):
      return f"{n} {unit}"
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return label(1)
---
# A helper called in other ways
preamble: |
  def label(n, /, unit, *more):
      return f"{n} {unit}"
nodes:
  - id: a
    kind: python
    code: |
      def a():
          return [label(1, unit="m"), label(*[1, "m"])]
