/** The tools that check, edit and render a spec. None changes what is live. */
package io.autoair.operations.specs;
