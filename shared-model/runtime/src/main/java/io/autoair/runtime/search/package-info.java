/** Ranked search over small sets of named things, on an index that is built on first use. */
package io.autoair.runtime.search;
