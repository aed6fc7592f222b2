/** Mistakes in the Python that a spec holds: names, imports, signatures, context and results. */
package io.autoair.dagspec.rules.code;
