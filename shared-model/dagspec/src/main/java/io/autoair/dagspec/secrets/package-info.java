/** Finds credentials in free text, and takes them out. */
package io.autoair.dagspec.secrets;
