/** The AI tier: plain Java, which runs inside the main process or as a service of its own. */
package io.autoair.ai;
