/** Turns a bearer token into a caller, and remembers that briefly. It knows no framework. */
package io.autoair.runtime.signin;
