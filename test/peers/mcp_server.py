"""A server on the official Python MCP SDK, over the transport that its argument names."""

import asyncio
import base64
import hashlib
import sys
from typing import Annotated

from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from serving import serve

server = MCPServer("python", log_level="WARNING")


@server.tool()
def add(a: int, b: int | None = None) -> dict[str, int]:
    return {"sum": a + (b or 0)}


@server.tool()
def digest(content: Annotated[str, Field(description="The file, in base64")]) -> str:
    return hashlib.sha256(base64.b64decode(content)).hexdigest()


@server.tool()
def picture() -> Image:
    return Image(data=base64.b64decode("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="), format="gif")


@server.tool()
def broken() -> str:
    raise ToolError("The disk is full.")


@server.tool()
async def hang(context: Context) -> str:
    await context.report_progress(1, 2, "Hanging")
    print("hanging", flush=True)
    await asyncio.sleep(600)
    return "Too late."


if sys.argv[1] == "stdio":
    server.run()
else:
    serve(lambda _: server.sse_app() if sys.argv[1] == "sse" else server.streamable_http_app())
