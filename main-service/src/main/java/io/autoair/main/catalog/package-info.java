/** Chooses the catalog: from a file, from Airflow's own interpreter, or the bundled one. */
package io.autoair.main.catalog;
