"""Uses Vitrine through the official Python MCP SDK, and prints what it saw as JSON."""

import asyncio
import base64
import json
import os
import sys

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


async def main(url, mode):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {os.environ['KEY']}"}, timeout=60) as http,
        Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        tools = await client.list_tools()
        content = base64.b64encode("a,b\n1,é\n".encode()).decode()
        saved = await client.call_tool("save_artifact", {"fileName": "a.csv", "base64": content})
        artifact_id = saved.structured_content["artifacts"][0]["id"]
        resource = await client.read_resource(f"artifact:{artifact_id}")
        listed = await client.list_resources()
        refused = await client.call_tool("read_artifact", {"artifactId": "none"})
        seen = {
            "tools": [tool.name for tool in tools.tools],
            "id": artifact_id,
            "text": resource.contents[0].text,
            "resources": [str(entry.uri) for entry in listed.resources],
            "isRefused": refused.is_error,
        }
        print(json.dumps(seen))


asyncio.run(main(*sys.argv[1:]))
