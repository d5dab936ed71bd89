import asyncio
import os
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from a2a.server.agent_execution import RequestContext
from a2a.server.events import EventQueue
from a2a.types import Message

from vitrine.agent.artifact_files import ArtifactFiles
from vitrine.agent.artifact_reference import ArtifactReference
from vitrine.agent.call import Call
from vitrine.agent.card import Card, Skill
from vitrine.agent.executor import Executor
from vitrine.agent.senders import Details
from vitrine.agent.server import create_app, listening
from vitrine.agent.turn import Turn, current_turn


class Agent(ABC):
    """A specialist that speaks A2A 1.0 and 0.3. Every `send_…` that makes an artifact gives its id in the catalog."""

    description: str = ""
    version: str = "1.0.0"
    skills: Sequence[Skill | Mapping[str, Any]] = ()

    def __init__(
        self,
        name: str,
        description: str | None = None,
        *,
        version: str | None = None,
        skills: Sequence[Skill | Mapping[str, Any]] | None = None,
    ) -> None:
        """What is left out comes from the subclass's attributes; the description also from its docstring."""
        self.name = name
        self.description = description or self.description or (type(self).__doc__ or name).strip()
        self.version = version or self.version
        self.skills = skills or self.skills

    @abstractmethod
    async def process_analysis(self, params: dict[str, Any], context: RequestContext, event_queue: EventQueue) -> Any:
        """Does one task. `params` has the caller's parameters, `artifact_id` (the first file named) and `artifacts`.

        A returned dict becomes a JSON artifact, and a string the reply. An exception fails the task with its message.
        When the task is cancelled, the next `await` raises `asyncio.CancelledError`.
        """

    def run(
        self, port: int = 0, host: str = "127.0.0.1", *, token: str | None = None, public_url: str | None = None
    ) -> None:
        """Serves until interrupted. Callers must send `token`, if there is one, as a bearer token."""

        async def serve() -> None:
            async with self.listen(port, host, token=token, public_url=public_url) as url:
                print(f"{self.name} is listening at {url}", flush=True)
                await asyncio.Event().wait()

        with suppress(KeyboardInterrupt):
            asyncio.run(serve())

    @asynccontextmanager
    async def listen(
        self, port: int = 0, host: str = "127.0.0.1", *, token: str | None = None, public_url: str | None = None
    ) -> AsyncIterator[str]:
        """`run` for a program that has a loop already, such as a notebook: `async with agent.listen() as url`."""
        card = Card(self.name, self.description, self.version, self.skills or [Skill(self.name, self.description)])
        app = create_app(card, Executor(self.process_analysis, asyncio.get_running_loop()), token, public_url)
        async with listening(app, host, port) as url:
            yield url

    def get_call(self, context: RequestContext) -> Call:
        """The message's text, the task's earlier messages, all the files named, and the catalog."""
        return Turn.of(context).call

    async def get_artifact_file_path(
        self,
        artifact_id: str,
        context: RequestContext | None = None,
        artifacts: Iterable[ArtifactReference | Mapping[str, Any]] | None = None,
    ) -> Path:
        """A readable local path, whatever the artifact's body is. Do not change the file.

        Raises `FileNotFoundError` for an unknown artifact, and `PermissionError` outside the allowed roots.
        """
        turn = Turn.of(context) if context else current_turn.get()
        catalog = [
            one if isinstance(one, ArtifactReference) else ArtifactReference.from_dict(one) for one in artifacts or ()
        ]
        if not turn:
            return await ArtifactFiles(None, {}).path_of(artifact_id, catalog)
        return await turn.files.path_of(artifact_id, [*catalog, *turn.call.artifacts])

    async def send_status_update(
        self,
        context: RequestContext,
        event_queue: EventQueue,
        state: str | int = "working",
        message: str | Message | None = None,
        final: bool = False,
    ) -> None:
        """`working` adds a line to the progress trail. Any other state, or `final`, ends this call; after
        `input-required`, `process_analysis` is called again with the person's answer. `state` may be a `TaskState`.
        """
        await Turn.of(context).report(event_queue, state, message, final)

    async def send_json_artifact(
        self,
        context: RequestContext,
        event_queue: EventQueue,
        payload: Any,
        name: str = "result.json",
        *,
        description: str | None = None,
        json_type: str | None = None,
        tags: Sequence[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> str:
        details = Details(name, description, None, tags, metadata, json_type)
        return await Turn.of(context).senders(event_queue).json(payload, details)

    async def send_text_artifact(
        self,
        context: RequestContext,
        event_queue: EventQueue,
        text: str,
        name: str = "result.md",
        *,
        description: str | None = None,
        mime_type: str | None = None,
        tags: Sequence[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> str:
        details = Details(name, description, mime_type, tags, metadata)
        return await Turn.of(context).senders(event_queue).text(text, details)

    async def send_file(
        self,
        context: RequestContext,
        event_queue: EventQueue,
        path: str | os.PathLike[str],
        name: str | None = None,
        *,
        description: str | None = None,
        mime_type: str | None = None,
        tags: Sequence[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> str:
        """Uploads the file as a stream."""
        details = Details(name or Path(path).name, description, mime_type, tags, metadata)
        return await Turn.of(context).senders(event_queue).file(Path(path), details)

    async def send_artifact_reference(
        self,
        context: RequestContext,
        event_queue: EventQueue,
        name: str = "Reference",
        description: str | None = None,
        uri: str | None = None,
        mime_type: str | None = None,
        *,
        tags: Sequence[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> str:
        """Registers a file that lies elsewhere. Without a `uri`, it is a citation.

        A `file://` URI under this agent's allowed roots is uploaded, unless Vitrine may read that very file in place.
        """
        details = Details(name, description, mime_type, tags, metadata)
        return await Turn.of(context).senders(event_queue).reference(uri, details)
