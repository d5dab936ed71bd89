import { startActions } from "@/lib/actions/start-actions";
import { startStorageSampling } from "@/lib/admin/storage-use";
import { registerConfiguredAgents } from "@/lib/agents/manage-agents";
import { startSweeping } from "@/lib/artifacts/lifecycle/sweep";
import { startClearingReplies } from "@/lib/chat/clear-replies";
import { startTakingOverTasks } from "@/lib/chat/take-over-tasks";
import { registerFileServers } from "@/lib/mcp-client/register-file-servers";
import { sweepScratch } from "@/lib/platform/scratch";
import type { Services } from "@/lib/platform/services";
import { startIndexing } from "@/lib/search/start-indexing";
import { actionKinds } from "@/lib/tools/action-kinds";

/** What every serving process does as it starts. Most make a pg-boss queue and begin to work on it. */
export const jobStarters: ((services: Services) => Promise<unknown>)[] = [
  sweepScratch,
  startSweeping,
  startIndexing,
  startClearingReplies,
  startStorageSampling,
  registerConfiguredAgents,
  registerFileServers,
  startTakingOverTasks,
  (services) => startActions(services, actionKinds),
];
