/** The format's own keys and tags, and the JSON Schema that editors and agents read. */
package io.autoair.dagspec.schema;
