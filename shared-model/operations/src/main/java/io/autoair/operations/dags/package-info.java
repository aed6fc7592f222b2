/** The tools and resources for saved DAGs. */
package io.autoair.operations.dags;
