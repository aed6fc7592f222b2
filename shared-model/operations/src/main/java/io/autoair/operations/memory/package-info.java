/** The tools that keep conventions and preferences between conversations. */
package io.autoair.operations.memory;
