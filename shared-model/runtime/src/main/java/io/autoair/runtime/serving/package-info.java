/** Runs the routes in Quarkus. */
package io.autoair.runtime.serving;
