"""The peer: a FastMCP server whose one tool returns its argument, with no authentication."""

import sys
from typing import Any

from fastmcp import FastMCP

server = FastMCP("echo")


@server.tool
async def echo(spec: dict[str, Any]) -> dict[str, Any]:
    return spec


if len(sys.argv) > 1:
    server.run(
        "http",
        show_banner=False,
        port=int(sys.argv[1]),
        stateless_http=True,
        json_response=True,
        log_level="error",
        uvicorn_config={"access_log": False},
    )
else:
    server.run("stdio", show_banner=False, log_level="error")
