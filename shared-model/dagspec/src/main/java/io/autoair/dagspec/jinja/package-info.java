/**
 * Reads Jinja 3.1 templates, as Airflow configures Jinja, without rendering them. Java's Jinja
 * engines speak other dialects, so the grammar is here and a test holds it to the real one.
 */
package io.autoair.dagspec.jinja;
