/** The command line. Only {@code serve} starts Quarkus; the rest call the Dispatcher directly. */
package io.autoair.main.cli;
