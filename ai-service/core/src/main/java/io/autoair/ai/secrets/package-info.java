/** Recognises credentials in what is bound for a model. */
package io.autoair.ai.secrets;
