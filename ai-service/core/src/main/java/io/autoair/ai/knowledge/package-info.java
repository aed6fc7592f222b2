/** The knowledge base: bundled documents under an administrator's overrides, and their search. */
package io.autoair.ai.knowledge;
