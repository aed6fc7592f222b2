/**
 * What particular operators, sensors, notifiers and assets refuse although the types fit. The table
 * {@code constraints.tsv} says which constraint holds for which class.
 */
package io.autoair.dagspec.rules.operators;
