/** Edits to a spec's tree, addressed by node id. */
package io.autoair.dagspec.patching;
