/** The knowledge base: the manual, the guides, and what an administrator changed in them. */
package io.autoair.operations.knowledge;
