/**
 * Checks of Jinja templates. {@code RenderedText} finds the strings that Airflow renders, and each
 * {@code TemplateCheck} looks at one of them at a time.
 */
package io.autoair.dagspec.rules.jinja;
