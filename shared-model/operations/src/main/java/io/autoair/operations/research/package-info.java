/** Reading what is installed in the Airflow environment, and documentation on the web. */
package io.autoair.operations.research;
