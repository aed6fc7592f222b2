/** What every service needs, whatever operations it owns. */
package io.autoair.runtime;
