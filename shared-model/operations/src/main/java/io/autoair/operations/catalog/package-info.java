/** The tools that tell an agent what a spec can use. */
package io.autoair.operations.catalog;
