/**
 * From a valid DAG to its Python file. Code is a {@link io.autoair.dagspec.generation.Py} value
 * until it is printed, and users' text enters only through {@code Literals}.
 */
package io.autoair.dagspec.generation;
