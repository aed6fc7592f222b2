/**
 * Operator templates. A spec carries a copy of each version that it uses, and its template nodes
 * become operator nodes before it is resolved, so nothing later knows of templates.
 */
package io.autoair.dagspec.templates;
