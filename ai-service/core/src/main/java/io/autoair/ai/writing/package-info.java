/** The tools in which a model writes: its prompts, and the loop that validates and repairs. */
package io.autoair.ai.writing;
