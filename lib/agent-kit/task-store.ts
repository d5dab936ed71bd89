import type { Task } from "@a2a-js/sdk";
import { UnsupportedOperationError } from "@a2a-js/sdk/errors";
import type { TaskStore } from "@a2a-js/sdk/server";

const MAX_TASKS = 1000;

/** Unlike the SDK's store, it forgets old tasks, and lists none: a task's messages hold someone's credential. */
export function createTaskStore(): TaskStore {
  const tasks = new Map<string, Task>();
  return {
    async save(task) {
      tasks.delete(task.id);
      tasks.set(task.id, task);
      const [oldest] = tasks.keys();
      if (oldest && tasks.size > MAX_TASKS) tasks.delete(oldest);
    },
    async load(id) {
      const task = tasks.get(id);
      return task && { ...task };
    },
    list: () => Promise.reject(new UnsupportedOperationError("This agent does not list its tasks.")),
  };
}
