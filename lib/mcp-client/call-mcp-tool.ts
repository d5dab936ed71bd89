import type { Client } from "@modelcontextprotocol/client";
import type { McpServerRow, McpSignInRow, McpTool } from "@/db/schema/mcp";
import type { Artifact } from "@/lib/artifacts/artifact";
import { artifactIdIn, replaceLinksWithIds } from "@/lib/artifacts/links/link-text";
import { signLinks } from "@/lib/artifacts/links/links";
import { openArtifact, readArtifact } from "@/lib/artifacts/open-artifact";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { type FileForm, resolveArguments } from "./artifact-arguments";
import { noticeSignIn } from "./check-server";
import { explainMcpFailure } from "./explain-failure";
import { endpointOf } from "./known-servers";
import { type NormalisedResult, normaliseResult } from "./normalise-result";

const SILENCE_MS = 5 * 60_000;
const MAX_CALL_MS = 60 * 60_000;
const MAX_INLINE_BYTES = 32 * 2 ** 20;
/** Where a tool takes either, a small file goes inline, since the tool may not be able to reach this server. */
const PREFER_INLINE_BYTES = 64 * 2 ** 10;

type McpCall = {
  server: McpServerRow;
  signIn?: McpSignInRow;
  tool: McpTool;
  args: Record<string, unknown>;
  principal: Principal;
  signal: AbortSignal;
  /** Gives an artifact that the caller may read. */
  input(id: string): Promise<Artifact>;
  /** Fetches the resources that the result only links to. */
  followsLinks: boolean;
  progress?(message: string): void;
};

const idOf = (text: string) => (text.length <= 2000 ? artifactIdIn(text) : undefined);

/** The artifacts that a call with these arguments would send. */
export async function artifactIdsIn(args: Record<string, unknown>, tool: McpTool): Promise<string[]> {
  const ids: string[] = [];
  await resolveArguments(args, tool.inputSchema, { idOf, resolve: async (id) => String(ids.push(id)) });
  return ids;
}

async function inForm(services: Services, principal: Principal, artifact: Artifact, form: FileForm) {
  const { sizeBytes } = await openArtifact(services, artifact);
  if (form === "url" || (form === "urlOrDataUrl" && sizeBytes > PREFER_INLINE_BYTES)) {
    return (await signLinks(services, principal, artifact, "delivery")).publicUrl;
  }
  const base64 = (await readArtifact(services, artifact, { maxBytes: MAX_INLINE_BYTES })).toString("base64");
  return form === "base64" ? base64 : `data:${artifact.contentType};base64,${base64}`;
}

/** Calls a tool with its artifact ids resolved. A result that says it is an error is thrown as one. */
export async function callMcpTool(services: Services, call: McpCall): Promise<NormalisedResult> {
  const { server, signIn, tool, principal, signal } = call;
  const resolve = async (id: string, form: FileForm) => inForm(services, principal, await call.input(id), form);
  const request = {
    name: tool.name,
    arguments: await resolveArguments(call.args, tool.inputSchema, { idOf, resolve }),
  };

  async function send(client: Client) {
    const result = await client.callTool(request, {
      signal,
      timeout: SILENCE_MS,
      resetTimeoutOnProgress: true,
      maxTotalTimeout: MAX_CALL_MS,
      onprogress({ message, progress, total }) {
        const line = message ?? (total ? `${progress} of ${total}` : `Step ${progress}`);
        call.progress?.(replaceLinksWithIds(line).slice(0, 500));
      },
    });
    const follows = call.followsLinks && !result.isError;
    const normalised = await normaliseResult(
      result,
      follows ? (uri) => client.readResource({ uri }, { signal }) : undefined,
    );
    if (!result.isError) return normalised;
    const said = normalised.content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
    throw new AppError("provider_failed", said || "it gave no reason.");
  }

  try {
    // A new sign-in may be to another account, which must not inherit the session.
    const owner = `${principal.userId} ${signIn?.signedInAt?.getTime()}`;
    return await services.mcp.connections.use(endpointOf(services, server, signIn), owner, send);
  } catch (error) {
    signal.throwIfAborted();
    // Some servers list their tools to anyone, and ask for a sign-in only when one is called.
    if (await noticeSignIn(services, server, error).catch(() => false)) {
      throw new AppError("forbidden", `Sign in to ${server.name} under Settings → MCP sign-ins, then try again.`);
    }
    throw explainMcpFailure(server, error);
  }
}
