/** The seam by which a service gets the AI tier's handlers without importing its code. */
package io.autoair.runtime.ai;
