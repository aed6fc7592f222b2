/**
 * Conventions and preferences that outlast a conversation. Only the store's {@code ai_memories}
 * collection is touched.
 */
package io.autoair.ai.memory;
