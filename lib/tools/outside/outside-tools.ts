import { toActionFile } from "@/lib/actions/action-file";
import type { ActionKind } from "@/lib/actions/action-kind";
import { requestAction } from "@/lib/actions/request-action";
import { listAgents } from "@/lib/agents/manage-agents";
import { requireArtifact } from "@/lib/artifacts/access";
import type { Artifact } from "@/lib/artifacts/artifact";
import { isInCatalog } from "@/lib/artifacts/catalog/catalog";
import { withoutLinks } from "@/lib/artifacts/links/link-text";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import { refreshIfStale } from "@/lib/mcp-client/check-server";
import { listMcpServers } from "@/lib/mcp-client/known-servers";
import { findSignIns, toolsFor } from "@/lib/mcp-client/sign-in/list-sign-ins";
import { withoutBytes } from "@/lib/mcp-client/without-bytes";
import type { Services } from "@/lib/platform/services";
import type { Tool, ToolContext, ToolSource } from "../define-tool";
import { jobContext } from "../job-context";
import { runTool } from "../run-tool";
import { agentTool } from "./agent-tool";
import { mcpTool } from "./mcp-tool";
import type { OutsideTool } from "./outside-tool";

const MAX_NOTE_CHARACTERS = 2000;

async function listOutsideTools(services: Services, { userId }: Principal): Promise<OutsideTool[]> {
  const [agents, servers] = await Promise.all([listAgents(services), listMcpServers(services)]);
  const signIns = servers.some(({ needsSignIn }) => needsSignIn) ? await findSignIns(services, userId) : undefined;
  return [
    ...agents.filter(({ enabled }) => enabled).map(agentTool),
    ...servers.flatMap((server) => {
      const signIn = signIns?.get(server.id);
      refreshIfStale(services, server, signIn);
      return toolsFor(server, signIn).map((tool) => mcpTool(server, tool, signIn));
    }),
  ];
}

/** A call that was approved. The other program may have acted on it, so it is never repeated. */
export const outsideCallKind: ActionKind<{ input: unknown }> = {
  name: "outside-call",
  async run({ input }, job) {
    const tool = (await listOutsideTools(job.services, job.principal)).find(({ name }) => name === job.action.tool);
    if (!tool)
      throw new AppError(
        "forbidden",
        "An admin has since switched this tool off or removed it, or you have signed out of its server.",
      );
    const result = withoutBytes(await job.once(() => runTool(tool, input, jobContext(job))));
    const said = [tool.replyText?.(result).slice(0, MAX_NOTE_CHARACTERS), ...((result.notes ?? []) as string[])];
    return { ...result, note: said.filter(Boolean).join("\n\n") || undefined };
  },
};

/** A model can be talked into naming any file that its user may read. */
async function unaskedFor(files: Artifact[], { services, conversation, caller }: ToolContext) {
  if (caller !== "model") return [];
  const inside = await Promise.all(
    files.map(({ id }) => conversation && isInCatalog(services.db, conversation.id, id)),
  );
  return files.filter((_, index) => !inside[index]);
}

function fieldsOf(input: unknown) {
  return Object.entries(Object(input)).flatMap(([label, value]) =>
    label === "artifactIds" ? [] : { label, value: typeof value === "string" ? value : JSON.stringify(value) },
  );
}

const askingFirst = (tool: OutsideTool): Tool => ({
  ...tool,
  async run(input, context) {
    const { services, principal, caller } = context;
    const references = new Set(await tool.filesOf(input));
    const files = await Promise.all([...references].map((id) => requireArtifact(services, principal, id, "read")));
    for (const file of files) context.onRead?.(file);
    const strangers = await unaskedFor(files, context);
    const isOwnChoice = caller === "person" && principal.scopes.includes("approve");
    if (strangers.length === 0 && (!tool.askBeforeRunning || isOwnChoice)) return tool.run(input, context);

    const args = withoutLinks({ input });
    return requestAction(context, { kind: outsideCallKind, tool: tool.name, input }, () => ({
      title: tool.title,
      args,
      ask: true,
      preview: {
        fields: fieldsOf(args.input),
        files: files.map(toActionFile),
        warnings: strangers.map(
          ({ fileName }) => `"${fileName}" is not from this conversation, and would be sent to ${tool.recipient}.`,
        ),
      },
    }));
  },
});

/** The tools of A2A agents and MCP servers. */
export const outsideTools: ToolSource = async (services, principal) =>
  (await listOutsideTools(services, principal)).map(askingFirst);
