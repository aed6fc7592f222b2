/**
 * Saved DAGs: which files a DAG has in a deploy target, who may replace them, and the tools that
 * read, save and delete them. Every decision is made from the target alone.
 */
package io.autoair.main.saving;
