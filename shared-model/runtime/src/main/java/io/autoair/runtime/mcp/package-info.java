/** The operation table as an MCP server, on the official SDK, and its stdio transport. */
package io.autoair.runtime.mcp;
