/**
 * The handlers of the Airflow tools. They copy named fields out of Airflow's answers, never all.
 */
package io.autoair.main.airflow;
