/** The client of Airflow 3's REST API. It needs no framework, so every command can use it. */
package io.autoair.runtime.airflow;
