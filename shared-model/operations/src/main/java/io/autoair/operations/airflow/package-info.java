/** The tools that read and drive a running Airflow, always as the caller. */
package io.autoair.operations.airflow;
