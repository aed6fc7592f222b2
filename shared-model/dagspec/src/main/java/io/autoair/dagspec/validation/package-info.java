/** The entry to validation, and the checks of a DAG's structure and its own arguments. */
package io.autoair.dagspec.validation;
