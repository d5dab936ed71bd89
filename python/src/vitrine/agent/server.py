import asyncio
import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hmac import compare_digest
from threading import Thread

import uvicorn
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_jsonrpc_routes
from a2a.types import AgentCard
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH
from google.protobuf.json_format import ParseDict
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from vitrine.agent.card import Card
from vitrine.agent.executor import Executor
from vitrine.agent.task_store import RecentTasks

MAX_REQUEST_BYTES = 32 * 2**20


def create_app(card: Card, executor: Executor, token: str | None, public_url: str | None) -> Starlette:
    parsed_card = ParseDict(card.to_json("/"), AgentCard(), ignore_unknown_fields=True)
    handler = DefaultRequestHandler(executor, RecentTasks(), parsed_card, interrupted_task_timeout=60)
    [json_rpc] = create_jsonrpc_routes(handler, "/", enable_v0_3_compat=True)

    async def serve_card(request: Request) -> Response:
        return JSONResponse(card.to_json(public_url or str(request.base_url)))

    async def serve_call(request: Request) -> Response:
        headers = request.headers
        if token and not compare_digest(headers.get("authorization", "").encode(), f"Bearer {token}".encode()):
            return JSONResponse({"error": "Send this agent's token as a bearer token."}, 401)
        # A web page cannot send this type to another origin unasked, so it cannot drive a local agent.
        if not re.match(r"application/(a2a\+)?json", headers.get("content-type", ""), re.IGNORECASE):
            return JSONResponse({"error": "Send JSON-RPC as application/json."}, 415)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return JSONResponse({"error": f"Send a Content-Length of at most {MAX_REQUEST_BYTES}."}, 413)
        response: Response = await json_rpc.endpoint(request)
        return response

    routes = [Route(AGENT_CARD_WELL_KNOWN_PATH, serve_card), Route("/{path:path}", serve_call, methods=["POST"])]
    return Starlette(routes=routes)


@asynccontextmanager
async def listening(app: Starlette, host: str, port: int) -> AsyncIterator[str]:
    """Serves from a thread of its own, and gives the address."""
    is_v6 = ":" in host
    with socket.create_server((host, port), family=socket.AF_INET6 if is_v6 else socket.AF_INET) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
        thread = Thread(target=server.run, args=([listener],), name="vitrine-agent", daemon=True)
        thread.start()
        try:
            yield f"http://{f'[{host}]' if is_v6 else host}:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await asyncio.to_thread(thread.join, 5)
