import type { Route } from "./route";
import { accountRoutes } from "./routes/account";
import { actionRoutes } from "./routes/actions";
import { agentTaskRoutes } from "./routes/agent-tasks";
import { agentRoutes } from "./routes/agents";
import { artifactRoutes } from "./routes/artifacts";
import { brandRoutes } from "./routes/brands";
import { catalogRoutes } from "./routes/catalog";
import { connectionRoutes } from "./routes/connections";
import { conversationRoutes } from "./routes/conversations";
import { deliveryRoutes } from "./routes/deliveries";
import { downloadRoutes } from "./routes/downloads";
import { exportRoutes } from "./routes/export";
import { fontRoutes } from "./routes/fonts";
import { healthRoutes } from "./routes/health";
import { htmlFrameRoute } from "./routes/html-frame";
import { libraryRoutes } from "./routes/library";
import { mcpRoute } from "./routes/mcp";
import { mcpServerRoutes } from "./routes/mcp-servers";
import { mcpSignInRoutes } from "./routes/mcp-sign-ins";
import { messageRoutes } from "./routes/messages";
import { metricsRoute } from "./routes/metrics";
import { modelRoutes } from "./routes/models";
import { openApiRoute } from "./routes/openapi";
import { peopleRoutes } from "./routes/people";
import { projectRoutes } from "./routes/projects";
import { purgeRoutes } from "./routes/purge";
import { pythonRoutes } from "./routes/python";
import { reportRoutes } from "./routes/reports";
import { retentionRoutes } from "./routes/retention";
import { sessionRoutes } from "./routes/sessions";
import { setupRoutes } from "./routes/setup";
import { shareRoutes } from "./routes/shares";
import { taskNoticeRoutes } from "./routes/task-notices";
import { toolRoutes } from "./routes/tools";
import { uploadRoutes } from "./routes/uploads";
import { viewRoutes } from "./routes/views";

/** The whole API, by the heading that each group has in the OpenAPI document. */
const groups = {
  Downloads: downloadRoutes,
  Artifacts: artifactRoutes,
  "Resumable uploads": uploadRoutes,
  Library: libraryRoutes,
  Shares: shareRoutes,
  Viewers: [...viewRoutes, ...fontRoutes, htmlFrameRoute],
  Conversations: conversationRoutes,
  Messages: messageRoutes,
  Models: modelRoutes,
  Export: exportRoutes,
  Catalog: catalogRoutes,
  Tools: [...toolRoutes, ...pythonRoutes],
  Agents: [...agentRoutes, ...agentTaskRoutes, ...taskNoticeRoutes],
  MCP: [...mcpServerRoutes, ...mcpSignInRoutes, mcpRoute],
  Actions: actionRoutes,
  Delivery: [...connectionRoutes, ...deliveryRoutes],
  Projects: [...projectRoutes, ...brandRoutes],
  Account: accountRoutes,
  Sessions: sessionRoutes,
  "Set-up": setupRoutes,
  People: peopleRoutes,
  Retention: [...retentionRoutes, ...purgeRoutes],
  Reports: reportRoutes,
  Server: [...healthRoutes, metricsRoute, openApiRoute((): Record<string, Route[]> => groups)],
};

export const routes = Object.values(groups).flat();
