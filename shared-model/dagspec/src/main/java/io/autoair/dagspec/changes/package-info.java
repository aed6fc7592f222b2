/** Says what differs between two versions of a DAG, and what follows from it, for a reviewer. */
package io.autoair.dagspec.changes;
