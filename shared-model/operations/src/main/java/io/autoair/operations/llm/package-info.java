/** The tools that AutoAir's own language model answers. */
package io.autoair.operations.llm;
