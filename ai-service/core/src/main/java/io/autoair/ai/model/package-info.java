/** The way to a language model: four vendors' clients, their failures, and a limit on calls. */
package io.autoair.ai.model;
