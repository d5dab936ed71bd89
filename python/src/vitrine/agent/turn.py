import uuid
from concurrent.futures import Future
from contextvars import ContextVar
from typing import Any

from a2a.server.agent_execution import RequestContext
from a2a.server.events import EventQueue
from a2a.types import Message, TaskArtifactUpdateEvent, TaskState, TaskStatusUpdateEvent
from google.protobuf.json_format import ParseDict

from vitrine.agent.artifact_files import ArtifactFiles
from vitrine.agent.call import read_call
from vitrine.agent.senders import Senders
from vitrine.agent.task_client import TaskClient

STATES = ("submitted", "working", "input-required", "auth-required", "completed", "failed", "rejected", "canceled")

Ending = tuple[str, str | None]
"""A state and what the agent says with it."""


class Turn:
    """One call of `process_analysis`: what it was sent, and its way to Vitrine."""

    def __init__(self, context: RequestContext) -> None:
        self.context = context
        self.call = read_call(context)
        self.vitrine = TaskClient(self.call.credential) if self.call.credential else None
        self.files = ArtifactFiles(self.vitrine, self.call.links)
        self.ending: Future[Ending] | None = None
        """Set by the executor, which publishes the last status. A unit test's context has none."""

    @staticmethod
    def of(context: RequestContext) -> "Turn":
        state = context.call_context.state
        if not isinstance(turn := state.get("vitrine"), Turn) or turn.context is not context:
            turn = state["vitrine"] = Turn(context)
        return turn

    def senders(self, queue: EventQueue) -> Senders:
        async def publish(event: dict[str, Any]) -> None:
            await queue.enqueue_event(ParseDict({**_ids(self.context), **event}, TaskArtifactUpdateEvent()))

        return Senders(publish, self.vitrine)

    async def report(self, queue: EventQueue, state: str | int, message: str | Message | None, final: bool) -> None:
        name = _name_of(state)
        text = "\n".join(part.text for part in message.parts if part.text) if isinstance(message, Message) else message
        if name == "working" and final:
            name = "completed"
        if self.ending and self.ending.done():
            return
        if self.ending and name != "working":
            self.ending.set_result((name, text))
        else:
            await queue.enqueue_event(status_event(self.context, name, text))


current_turn: ContextVar[Turn | None] = ContextVar("current_turn", default=None)


def status_event(context: RequestContext, state: str, text: str | None = None) -> TaskStatusUpdateEvent:
    status: dict[str, Any] = {"state": f"TASK_STATE_{state.upper().replace('-', '_')}"}
    if text:
        said = {"messageId": str(uuid.uuid4()), "role": "ROLE_AGENT", "parts": [{"text": str(text)}]}
        status["message"] = {**_ids(context), **said}
    event: TaskStatusUpdateEvent = ParseDict({**_ids(context), "status": status}, TaskStatusUpdateEvent())
    event.status.timestamp.GetCurrentTime()
    return event


def _ids(context: RequestContext) -> dict[str, str | None]:
    return {"taskId": context.task_id, "contextId": context.context_id}


def _name_of(state: str | int) -> str:
    """Takes a name in any spelling, and the `TaskState` of either protocol version."""
    spelt = TaskState.Name(state) if isinstance(state, int) else str(getattr(state, "value", state))
    name = spelt.lower().removeprefix("task_state_").replace("_", "-").replace("cancelled", "canceled")
    if name not in STATES:
        raise ValueError(f"{state!r} is not a state. Use one of: {', '.join(STATES)}.")
    return "working" if name == "submitted" else name
