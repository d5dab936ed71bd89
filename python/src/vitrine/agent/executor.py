import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import Event, EventQueue
from a2a.types import Task, TaskState, TaskStatus

from vitrine.agent.senders import Details
from vitrine.agent.turn import Ending, Turn, current_turn, status_event

# Vitrine gives up on a task that has no news, and a solver may say nothing for hours.
HEARTBEAT_SECONDS = 60
# A final status is held back this long, so that a result returned just after it is not lost.
RETURN_GRACE_SECONDS = 2

logger = logging.getLogger("vitrine.agent")
Result = TypeVar("Result")
Process = Callable[[dict[str, Any], RequestContext, EventQueue], Awaitable[Any]]


def on_loop(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, Result]) -> asyncio.Future[Result]:
    return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))


class QueueAcrossThreads(EventQueue):
    """The server's queue, for use from the author's loop."""

    def __init__(self, queue: EventQueue) -> None:
        self.queue, self.loop = queue, asyncio.get_running_loop()

    async def enqueue_event(self, event: Event) -> None:
        await on_loop(self.loop, self.queue.enqueue_event(event))


class Executor(AgentExecutor):
    """Runs in the server's thread, and `process` on the author's loop. So the agent still answers and reports while
    `process` is in a long call that blocks.
    """

    def __init__(self, process: Process, author_loop: asyncio.AbstractEventLoop) -> None:
        self.process, self.author_loop = process, author_loop

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        if context.current_task:
            await event_queue.enqueue_event(status_event(context, "working"))
        else:
            status = TaskStatus(state=TaskState.TASK_STATE_WORKING)
            history = [context.message] if context.message else []
            task = Task(id=context.task_id, context_id=context.context_id, status=status, history=history)
            await event_queue.enqueue_event(task)
        try:
            state, text = await self._follow(Turn.of(context), event_queue)
        except Exception as error:
            logger.exception("Task %s failed", context.task_id)
            state, text = "failed", str(error) or type(error).__name__
        finally:
            context.call_context.state.pop("vitrine", None)
        await event_queue.enqueue_event(status_event(context, state, text))

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        # The SDK then cancels `execute`.
        await event_queue.enqueue_event(status_event(context, "canceled"))

    async def _follow(self, turn: Turn, queue: EventQueue) -> Ending:
        turn.ending = Future()
        if turn.vitrine:
            await turn.vitrine.greet()
        work = on_loop(self.author_loop, self._work(turn, QueueAcrossThreads(queue)))
        declared = asyncio.wrap_future(turn.ending)
        try:
            while True:
                await asyncio.wait([work, declared], timeout=HEARTBEAT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
                if work.done() or declared.done():
                    break
                await queue.enqueue_event(status_event(turn.context, "working"))
            await asyncio.wait([work], timeout=RETURN_GRACE_SECONDS)
        except asyncio.CancelledError:
            work.cancel()
            raise
        if work.cancelled():
            return "canceled", None
        return work.result() if work.done() else declared.result()

    async def _work(self, turn: Turn, queue: EventQueue) -> Ending:
        current_turn.set(turn)
        try:
            result = await self.process(dict(turn.call.params), turn.context, queue)
        except SystemExit as stop:
            # Scripts call `sys.exit` to fail, which must end this task and not the agent.
            raise RuntimeError(f"The analysis exited: {stop.code}") from stop
        state, text = turn.ending.result() if turn.ending and turn.ending.done() else ("completed", None)
        if isinstance(result, str):
            return state, text or result
        if result is not None and state != "input-required":
            await turn.senders(queue).json(result, Details("result.json"))
        return state, text
