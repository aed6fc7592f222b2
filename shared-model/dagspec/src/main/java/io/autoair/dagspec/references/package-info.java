/** The connections, variables and pools that a DAG expects its Airflow to have. */
package io.autoair.dagspec.references;
