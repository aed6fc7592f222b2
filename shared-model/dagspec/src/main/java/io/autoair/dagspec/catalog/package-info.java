/**
 * What an Airflow environment offers to a spec: its classes and task decorators with their
 * parameters, and what Airflow 3 removed. The facts come from the introspection script among this
 * package's resources; nothing here starts an interpreter.
 */
package io.autoair.dagspec.catalog;
