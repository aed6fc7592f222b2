/** The tools and resources for operator templates. */
package io.autoair.operations.templates;
