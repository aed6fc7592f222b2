/** Proposals, and the rule that a write goes live only with another user's approval. */
package io.autoair.main.approvals;
