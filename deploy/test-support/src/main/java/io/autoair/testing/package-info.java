/** Real parts for tests and benchmarks. Product code never depends on this package. */
package io.autoair.testing;
