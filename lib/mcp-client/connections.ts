import { type Client, SdkHttpError } from "@modelcontextprotocol/client";
import { AppError } from "../errors";
import { connect, disconnect, type McpEndpoint } from "./connect";

const IDLE_MS = 10 * 60_000;
const MAX_CONNECTIONS = 100;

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

  async function use<T>(endpoint: McpEndpoint, owner: string, work: (client: Client) => Promise<T>): Promise<T> {
    const key = JSON.stringify([endpoint, owner]);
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
      return await use(endpoint, owner, work);
    } finally {
      if (--connection.calls === 0) connection.idle = setTimeout(close, IDLE_MS, key, connection).unref();
    }
  }

  return { use, closeAll: () => Promise.all([...connections].map((entry) => close(...entry))) };
}
