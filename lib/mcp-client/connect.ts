import {
  type AuthProvider,
  Client,
  INTERNAL_ERROR,
  isJSONRPCRequest,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { peerFetch } from "../agents/a2a/agent-fetch";
import { AppError } from "../errors";
import { causesOf, isUnauthorised } from "./explain-failure";

const CONNECT_TIMEOUT_MS = 30_000;
const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;

type HttpEndpoint = { url: string; headers?: Record<string, string>; authProvider?: AuthProvider };
export type McpEndpoint =
  HttpEndpoint | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string };

/** When a server dies in a call, the SDK waits for the timeout. This fails the call as soon as its stream is lost. */
class WatchfulTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>) {
    if (!isJSONRPCRequest(message) || options?.onRequestStreamEnd) return super.send(message, options);
    const error = { code: INTERNAL_ERROR, message: "it closed the connection." };
    // It is called after an answer too. The SDK then no longer knows the id, and drops the second answer.
    const onRequestStreamEnd = () =>
      void setImmediate(() => this.onmessage?.({ jsonrpc: "2.0", id: message.id, error }));
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

async function open(transport: Transport, mode: "auto" | "legacy"): Promise<Client> {
  const client = new Client({ name: "vitrine", version: "1" }, { versionNegotiation: { mode } });
  // The SDK's timeout covers its requests, but not the wait for an event stream's first event.
  const { promise: tooLate, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(reject, CONNECT_TIMEOUT_MS, new AppError("provider_failed", "it did not answer in time."));
  try {
    await Promise.race([client.connect(transport, { timeout: CONNECT_TIMEOUT_MS }), tooLate]);
    return client;
  } catch (error) {
    await client.close();
    await transport.close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Streamable HTTP, or for a server that refuses that, the older SSE transport. */
async function openHttp({ url, headers = {}, authProvider }: HttpEndpoint) {
  const options = { fetch: peerFetch(headers, MAX_MESSAGE_BYTES), authProvider };
  try {
    return await open(new WatchfulTransport(new URL(url), options), "auto");
  } catch (error) {
    const maySpeakSse = causesOf(error).some(
      (one) => one instanceof SdkHttpError && [400, 404, 405].includes(one.status),
    );
    if (!maySpeakSse) throw error;
    const client = await open(new SSEClientTransport(new URL(url), options), "legacy").catch((second) => {
      throw isUnauthorised(second) ? second : error;
    });
    // The session ends with its stream. Left alone, the transport would open a new one that was never initialised.
    client.onerror = (broken) => void (broken instanceof SseError && client.close());
    return client;
  }
}

export function connect(endpoint: McpEndpoint): Promise<Client> {
  if ("url" in endpoint) return openHttp(endpoint);
  // The SDK gives the child PATH, HOME and the like, and none of the server's secrets.
  return open(new StdioClientTransport({ ...endpoint, maxBufferSize: MAX_MESSAGE_BYTES }), "auto");
}

export async function disconnect(client: Client) {
  const { transport } = client;
  if (transport instanceof StreamableHTTPClientTransport) {
    const patience = new Promise((resolve) => setTimeout(resolve, 1000).unref());
    await Promise.race([transport.terminateSession().catch(() => {}), patience]);
  }
  await client.close();
}
