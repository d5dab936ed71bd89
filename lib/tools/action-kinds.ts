import type { ActionKind } from "@/lib/actions/action-kind";

/** Everything that can await approval or run as a job. */
export const actionKinds: ActionKind[] = [];
