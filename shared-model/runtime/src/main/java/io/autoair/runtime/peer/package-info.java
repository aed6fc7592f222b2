/** Calls to the other service. */
package io.autoair.runtime.peer;
