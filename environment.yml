# The real parts that the tests and benchmarks run against. `mvn verify` installs them.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - apache-airflow=3.1.8
  - sqlalchemy<2.1
  - fastmcp=3.1.0
  - nodejs=22
  - ruff
  - mypy
  - mongodb=8.0
  - gitea
  - bubblewrap
