/**
 * The library of operator templates, in the store. It reads DAGs only to say who uses a template.
 */
package io.autoair.main.templates;
