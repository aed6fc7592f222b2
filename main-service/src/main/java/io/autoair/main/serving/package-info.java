/** Runs the routes in Quarkus. */
package io.autoair.main.serving;
