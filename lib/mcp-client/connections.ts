import {
  Client,
  ProtocolError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { agentFetch } from "../agents/a2a/agent-fetch";
import { AppError, isAppError } from "../errors";

const CONNECT_TIMEOUT_MS = 30_000;
const IDLE_MS = 10 * 60_000;
const MAX_CONNECTIONS = 100;
const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;

export type McpEndpoint =
  | { url: string; headers?: Record<string, string> }
  | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string };

export async function connect(endpoint: McpEndpoint): Promise<Client> {
  const client = new Client({ name: "vitrine", version: "1" }, { versionNegotiation: { mode: "auto" } });
  const transport =
    "url" in endpoint
      ? new StreamableHTTPClientTransport(new URL(endpoint.url), {
          fetch: agentFetch(endpoint.headers ?? {}, MAX_MESSAGE_BYTES),
        })
      : // The SDK gives the child PATH, HOME and the like, and none of the server's secrets.
        new StdioClientTransport({ ...endpoint, maxBufferSize: MAX_MESSAGE_BYTES });
  try {
    await client.connect(transport, { timeout: CONNECT_TIMEOUT_MS });
    return client;
  } catch (error) {
    await client.close();
    throw error;
  }
}

export async function disconnect(client: Client) {
  const { transport } = client;
  if (transport instanceof StreamableHTTPClientTransport) {
    const patience = new Promise((resolve) => setTimeout(resolve, 1000).unref());
    await Promise.race([transport.terminateSession().catch(() => {}), patience]);
  }
  await client.close();
}

type Connection = { client: Promise<Client>; calls: number; idle?: NodeJS.Timeout };

/** Servers keep state between calls, so each person has a session, or a process, of their own until it goes idle. */
export function createMcpConnections() {
  const connections = new Map<string, Connection>();

  async function close(key: string, connection: Connection) {
    clearTimeout(connection.idle);
    if (connections.get(key) === connection) connections.delete(key);
    await connection.client.then(disconnect).catch(() => {});
  }

  function open(key: string, endpoint: McpEndpoint): Connection {
    if (connections.size >= MAX_CONNECTIONS) {
      const unused = [...connections].find(([, { calls }]) => calls === 0);
      if (!unused) throw new AppError("rate_limited", "Too many MCP calls are running. Try again in a moment.");
      void close(...unused);
    }
    const connection = { client: connect(endpoint), calls: 0 };
    const forget = () => connections.get(key) === connection && connections.delete(key);
    connection.client.then((client) => Object.assign(client, { onclose: forget }), forget);
    connections.set(key, connection);
    return connection;
  }

  async function use<T>(endpoint: McpEndpoint, userId: string, work: (client: Client) => Promise<T>): Promise<T> {
    const key = JSON.stringify([endpoint, userId]);
    const reused = connections.get(key);
    const connection = reused ?? open(key, endpoint);
    clearTimeout(connection.idle);
    connection.calls++;
    try {
      return await work(await connection.client);
    } catch (error) {
      // A server that has restarted refuses the old session before it runs anything, so one more try is safe.
      if (!reused || !(error instanceof SdkHttpError) || ![400, 404].includes(error.status)) throw error;
      await close(key, connection);
      return await use(endpoint, userId, work);
    } finally {
      if (--connection.calls === 0) connection.idle = setTimeout(close, IDLE_MS, key, connection).unref();
    }
  }

  return { use, closeAll: () => Promise.all([...connections].map((entry) => close(...entry))) };
}

export function explainMcpFailure(name: string, error: unknown): AppError {
  if (isAppError(error) && error.code !== "provider_failed") return error;
  return new AppError("provider_failed", `The MCP server ${name} failed: ${reasonOf(error)}`, { cause: error });
}

function reasonOf(error: unknown): string {
  if (isAppError(error) || error instanceof ProtocolError) return error.message.slice(0, 500);
  if (error instanceof SdkHttpError) return `it answered ${error.status}. Check that the URL is its MCP endpoint.`;
  const { code, cause, data } = Object(error);
  if (code === "ENOENT") return "its command was not found.";
  if (code === SdkErrorCode.RequestTimeout) return "it did not answer in time.";
  if (code === SdkErrorCode.ConnectionClosed) return "it closed the connection.";
  const inner = cause ?? data?.cause;
  return inner ? reasonOf(inner) : "its answer is not valid MCP.";
}
