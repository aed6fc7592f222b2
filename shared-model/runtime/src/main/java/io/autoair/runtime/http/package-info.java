/** MCP and REST as Vert.x routes, and who may reach them. Operations run on worker threads. */
package io.autoair.runtime.http;
