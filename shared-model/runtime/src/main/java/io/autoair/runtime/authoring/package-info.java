/**
 * The handlers that validate, patch and render specs, and the drafts that they share. Any service
 * can run them: they reach saved DAGs only through {@link io.autoair.runtime.authoring.SavedSpecs}.
 */
package io.autoair.runtime.authoring;
