"""An agent on the official a2a-sdk alone, in whichever protocol version is installed."""

import asyncio
import base64
import os
from importlib.metadata import version

import httpx
from a2a import types
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater

from serving import serve

IS_OLD = version("a2a-sdk").startswith("0.")

if IS_OLD:
    from a2a.server.apps import A2AStarletteApplication
    from a2a.utils import new_task

    WORKING = types.TaskState.working

    def text(value):
        return types.TextPart(text=value)

    def data(value):
        return types.DataPart(data=value)

    def file(name, value):
        return types.FilePart(file=types.FileWithBytes(name=name, bytes=base64.b64encode(value).decode()))

    def links(message):
        return [part.root.file.uri for part in message.parts if part.root.kind == "file"]

    def serve_card(fields, url):
        card = types.AgentCard(**fields, url=url)
        return A2AStarletteApplication(card, DefaultRequestHandler(Executor(), InMemoryTaskStore())).build()

else:
    from a2a.helpers import new_data_part as data
    from a2a.helpers import new_task_from_user_message as new_task
    from a2a.helpers import new_text_part as text
    from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
    from starlette.applications import Starlette

    WORKING = types.TaskState.TASK_STATE_WORKING

    def file(name, value):
        return types.Part(filename=name, raw=value)

    def links(message):
        return [part.url for part in message.parts if part.url]

    def serve_card(fields, url):
        binding = os.environ.get("BINDING", "JSONRPC")
        interface = types.AgentInterface(url=url, protocol_binding=binding, protocol_version="1.0")
        card = types.AgentCard(**fields, supported_interfaces=[interface])
        handler = DefaultRequestHandler(Executor(), InMemoryTaskStore(), card)
        routes = create_jsonrpc_routes(handler, "/") if binding == "JSONRPC" else create_rest_routes(handler)
        return Starlette(routes=[*create_agent_card_routes(card), *routes])


class Executor(AgentExecutor):
    async def execute(self, context, event_queue):
        if not context.current_task:
            await event_queue.enqueue_event(new_task(context.message))
        task = TaskUpdater(event_queue, context.task_id, context.context_id)
        said = context.get_user_input()
        if said == "ask":
            return await task.requires_input(task.new_agent_message([text("Which grade?")]))
        await task.update_status(WORKING, task.new_agent_message([text("Started")]))
        await task.add_artifact([data({"said": said})], name="said.json", last_chunk=True)
        if said == "hang":
            await task.update_status(WORKING, task.new_agent_message([text("Hanging")]))
            await asyncio.sleep(600)
        for link in links(context.message):
            async with httpx.AsyncClient() as http:
                content = (await http.get(link)).content
            await task.add_artifact([file("copy.bin", content[:1000])], "copy", last_chunk=False)
            await task.add_artifact([file("copy.bin", content[1000:])], "copy", append=True, last_chunk=True)
        await task.complete(task.new_agent_message([text("Done.")]))

    async def cancel(self, context, event_queue):
        print("cancelled", flush=True)
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


CARD = {
    "name": "plain",
    "description": "Copies files.",
    "version": "1",
    "capabilities": types.AgentCapabilities(streaming=True),
    "default_input_modes": ["*/*"],
    "default_output_modes": ["*/*"],
    "skills": [types.AgentSkill(id="copy", name="Copy", description="Copies.", tags=["copy"])],
}
serve(lambda port: serve_card(CARD, f"http://127.0.0.1:{port}"))
