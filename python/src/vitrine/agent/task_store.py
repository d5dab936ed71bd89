from copy import deepcopy

from a2a.server.context import ServerCallContext
from a2a.server.tasks import TaskStore
from a2a.types import ListTasksRequest, ListTasksResponse, Task, TaskState
from a2a.utils.errors import UnsupportedOperationError

MAX_TASKS = 1000


class RecentTasks(TaskStore):
    """Unlike the SDK's store, it forgets old tasks, and lists none: a task's messages hold someone's credential."""

    def __init__(self) -> None:
        self.tasks: dict[str, Task] = {}

    async def save(self, task: Task, context: ServerCallContext) -> None:
        self.tasks.pop(task.id, None)
        self.tasks[task.id] = deepcopy(task)
        if len(self.tasks) > MAX_TASKS:
            idle = (one.id for one in self.tasks.values() if one.status.state != TaskState.TASK_STATE_WORKING)
            self.tasks.pop(next(idle, ""), None)

    async def get(self, task_id: str, context: ServerCallContext) -> Task | None:
        return deepcopy(self.tasks.get(task_id))

    async def list(self, params: ListTasksRequest, context: ServerCallContext) -> ListTasksResponse:
        raise UnsupportedOperationError("This agent does not list its tasks.")

    async def delete(self, task_id: str, context: ServerCallContext) -> None:
        self.tasks.pop(task_id, None)
