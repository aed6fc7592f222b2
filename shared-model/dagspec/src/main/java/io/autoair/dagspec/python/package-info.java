/**
 * Reads Python without running it: syntax, scopes, and safe edits of its text. The only package
 * that sees the parser's own types, and it depends on no other package of ours.
 */
package io.autoair.dagspec.python;
