/** Shows what a DAG will do before it is saved: its graph, its schedule and its next runs. */
package io.autoair.dagspec.preview;
