/**
 * The audit log. Each service writes a collection of its own, so the AI service's credentials can
 * neither read nor change what the main service recorded.
 */
package io.autoair.runtime.audit;
