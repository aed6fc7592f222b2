/**
 * Where DAG files go live. A target stores files and changes them atomically; which files a DAG has
 * is decided in {@code saving}, the same way for every target.
 */
package io.autoair.main.deploy;
