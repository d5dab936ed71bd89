import type { ActionJob } from "@/lib/actions/action-kind";
import type { ToolContext } from "./define-tool";
import { createToolContext } from "./run-tool";

/** Lets an action read and save files as the tool that asked for it does. */
export function jobContext<State>(job: ActionJob<State>): ToolContext {
  const { services, principal, conversation, signal, progress } = job;
  return createToolContext(job.action.tool, { services, principal, conversation, signal, progress, caller: "person" });
}
