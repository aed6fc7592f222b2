/** From JSON or YAML text to a tree, and from node ids to places in that tree. */
package io.autoair.dagspec.reading;
