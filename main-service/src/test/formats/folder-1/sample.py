from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG

# Laid out as no release of the generator lays it out.
dag = DAG("sample")
EmptyOperator(task_id="work", dag=dag)
