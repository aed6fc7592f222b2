/** The one path from a transport to a handler, and every check on it. */
package io.autoair.operations.dispatch;
