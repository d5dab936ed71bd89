import { startActions } from "@/lib/actions/start-actions";
import { startStorageSampling } from "@/lib/admin/storage-use";
import { registerConfiguredAgents } from "@/lib/agents/manage-agents";
import { startTextIndexing } from "@/lib/artifacts/index-text";
import { startSweeping } from "@/lib/artifacts/lifecycle/sweep";
import { startClearingReplies } from "@/lib/chat/clear-replies";
import { registerFileServers } from "@/lib/mcp-client/known-servers";
import type { Services } from "@/lib/platform/services";
import { actionKinds } from "@/lib/tools/action-kinds";

/** Each makes its pg-boss queue and begins to work on it. Every serving process runs them all. */
export const jobStarters: ((services: Services) => Promise<unknown>)[] = [
  startSweeping,
  startTextIndexing,
  startClearingReplies,
  startStorageSampling,
  registerConfiguredAgents,
  registerFileServers,
  (services) => startActions(services, actionKinds),
];
