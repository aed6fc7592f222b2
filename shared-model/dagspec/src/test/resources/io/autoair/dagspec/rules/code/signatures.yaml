# An input that is missing
#> error missing-input: add it to 'inputs'
nodes:
  - id: a
    kind: python
    code: |
      def a(table):
          pass
---
# An input that is misspelt
#> error unknown-input: did you mean 'table'
nodes:
  - id: a
    kind: python
    inputs: {tabel: x}
    code: |
      def a(table):
          pass
---
# A mapped input that is misspelt
#> error unknown-input: did you mean 'table'
nodes:
  - id: a
    kind: python
    expand: {tables: [x]}
    code: |
      def a(table):
          pass
---
# One call of expand_kwargs lacks an input
#> error missing-input: 'y'
nodes:
  - id: a
    kind: python
    expand_kwargs: [{x: 1, y: 2}, {x: 1}]
    code: |
      def a(x, y):
          pass
---
# Inputs, defaults, default_args and the context together
default_args: {region: eu}
nodes:
  - id: a
    kind: python
    inputs: {x: 1, z: 2, extra: 3}
    code: |
      def a(x, region, ti, y=1, *, ds, z, **rest):
          pass
---
# A positional-only parameter
#> error unknown-input: 'x'
#> error missing-input: positional-only
nodes:
  - id: a
    kind: python
    inputs: {x: 1}
    code: |
      def a(x, /):
          pass
---
# The context without its stars
#> error missing-input: '**context'
nodes:
  - id: a
    kind: python
    code: |
      def a(context):
          pass
---
# A context key with a default
#> error context-key-parameter: no default but None
nodes:
  - id: a
    kind: python
    code: |
      def a(start_date="2026-01-01"):
          pass
---
# A context key before a required parameter
#> error context-key-parameter: before the required 'table'
nodes:
  - id: a
    kind: python
    inputs: {table: x}
    code: |
      def a(ds, table):
          pass
---
# A starred context key
#> error context-key-parameter: starred
nodes:
  - id: a
    kind: python
    code: |
      def a(**params):
          pass
---
# Mapping over a context key
#> error context-key-parameter: mapped task
nodes:
  - id: a
    kind: python
    expand: {ds: [x]}
    code: |
      def a(ds):
          pass
---
# An input may replace a context key
nodes:
  - id: a
    kind: python
    inputs: {start_date: x}
    code: |
      def a(start_date):
          return start_date
---
# An operator has none of those limits
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$function: "def f(ds, table, reason='none'): pass"}, op_kwargs: {table: x}}
---
# A sensor drops what it does not take
#> warning unknown-input: drops it
nodes:
  - id: a
    kind: python
    decorator: sensor
    inputs: {other: 1}
    code: |
      def a(ds="x"):
          return True
---
# op_kwargs with a near name
#> error unknown-input: did you mean 'bucket_name'
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$function: "def f(bucket_name): pass"}, op_kwargs: {bucket: x}}
---
# op_kwargs that nothing takes
#> warning unknown-input: drops it
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$function: "def f(): pass"}, op_kwargs: {bucket: x}}
---
# Too many op_args
#> error unknown-input: 1 more
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$function: "def f(x): pass"}, op_args: [1, 2]}
---
# op_args that land on a context key
#> error context-key-parameter: op_args
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$function: "def f(ds): pass"}, op_args: [1]}
---
# op_args and op_kwargs that clash
#> error unknown-input: both
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$function: "def f(x): pass"}, op_args: [1], op_kwargs: {x: 2}}
---
# op_kwargs known only when the file loads
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$function: "def f(x): pass"}, op_kwargs: {$expr: "dict(x=1)"}}
---
# A callable from the preamble
#> error missing-input: 'op_kwargs'
preamble: |
  def load(table):
      pass
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$expr: "load"}}
---
# A decorator may change the signature
preamble: |
  def given(f):
      return lambda: f("t")
  @given
  def load(table):
      pass
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$expr: "load"}}
---
# A callable that is called
#> error not-callable: without brackets
preamble: |
  def load():
      print(1)
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$expr: "load()"}}
---
# A call that makes the callable
preamble: |
  def loader(n):
      return lambda: n
nodes:
  - id: a
    operator: PythonOperator
    args: {python_callable: {$expr: "loader(1)"}}
---
# A callback with no parameter
#> warning callback-signature: (context)
nodes:
  - id: a
    kind: python
    args: {on_success_callback: [{$function: "def done(**context): pass"}]}
    code: |
      def a():
          pass
---
# A hook with too few
#> error callback-signature: (context, result)
nodes:
  - id: a
    kind: python
    args: {post_execute: {$expr: "lambda context: 1"}}
    code: |
      def a():
          pass
---
# Callbacks that fit
default_args: {on_failure_callback: {$function: "def failed(c, to='x'): print(c['exception'])"}}
nodes:
  - id: a
    kind: python
    args: {pre_execute: {$expr: "lambda *given: 1"}}
    code: |
      def a():
          pass
---
# An async function
#> error unsupported-task-function: asyncio.run
nodes:
  - id: a
    kind: python
    code: |
      async def a():
          pass
---
# A method
#> error unsupported-task-function: 'self'
nodes:
  - id: a
    kind: python
    code: |
      def a(self=None):
          pass
---
# A generator
#> warning generator-task: return it
nodes:
  - id: a
    kind: python
    code: |
      def a():
          yield 1
---
# A generator inside the function
nodes:
  - id: a
    kind: python
    code: |
      def a():
          def numbers():
              yield 1
          return list(numbers())
---
# Its own task decorator
#> error own-task-decorator: the node supplies it
nodes:
  - id: a
    kind: python
    code: |
      @task
      def a():
          pass
---
# Its own branch decorator
#> error own-task-decorator: decorator: branch
#! The function is wrapped twice, so its body never runs.
nodes:
  - id: a
    kind: python
    code: |
      from airflow.sdk import task
      @task.branch(retries=1)
      def a():
          pass
