/**
 * What an operation is, and the table of them. Each feature declares its own in a subpackage. Plain
 * Java: nothing here knows a transport or Quarkus.
 */
package io.autoair.operations;
