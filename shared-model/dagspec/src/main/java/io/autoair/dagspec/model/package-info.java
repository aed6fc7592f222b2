/**
 * A DAG as Airflow will see it: typed values, resolved ids and the task graph. Rules and the code
 * generator read this model and never the spec's JSON.
 */
package io.autoair.dagspec.model;
