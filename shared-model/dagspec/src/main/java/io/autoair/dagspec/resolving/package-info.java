/**
 * From a spec's tree to the model. Reports what keeps a key, a value or a reference from meaning
 * anything, and carries on, so that the rules can still check the rest.
 */
package io.autoair.dagspec.resolving;
