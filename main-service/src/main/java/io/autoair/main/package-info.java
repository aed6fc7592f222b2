/**
 * The main service. Each feature has a subpackage with its handlers; this one puts them together.
 */
package io.autoair.main;
