/** The application behind {@code autoair ai-serve}. */
package io.autoair.ai.app;
