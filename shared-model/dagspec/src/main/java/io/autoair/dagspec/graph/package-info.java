/** Works out the edges that Airflow will make, and finds cycles. Nothing here recurses on edges. */
package io.autoair.dagspec.graph;
