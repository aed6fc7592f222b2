/** Writes that wait for approval. Agents may list them; only people review them. */
package io.autoair.operations.proposals;
