/**
 * Each DAG's versions. The target is the truth, so a write is noted before it is made, and counts
 * once the target shows it: after a crash at any step the two agree.
 */
package io.autoair.main.history;
