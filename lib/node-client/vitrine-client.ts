import { setTimeout as sleep } from "node:timers/promises";
import type * as Public from "./client";
import { type Connection, createConnection, retrying } from "./connection";
import { downloadFile, targetOf } from "./download-file";
import { uploadFile } from "./upload-file";
import { VitrineError } from "./vitrine-error";

export { VitrineError };

const DEFAULT_URL = "http://127.0.0.1:3000";
const PAGE_SIZE = 200;
// An agent may work for hours before the answer's first byte.
const PATIENT = { silenceSeconds: 0 };

type Page = { artifacts: Public.Artifact[]; nextCursor: string | null };
type Action = { id: string; status: string; result?: Public.ToolResult; error?: { code: string; message: string } };

const artifactPath = (id: string) => `/api/artifacts/${encodeURIComponent(id)}`;

/** `vitrine/client`. Its types and their documentation are in client.d.ts. */
export class Client implements Public.Client {
  readonly #connection: Connection;
  readonly #retrySeconds: number;

  constructor(options: Public.ClientOptions = {}) {
    const url = options.url || process.env.VITRINE_URL || DEFAULT_URL;
    const apiKey = (options.apiKey || process.env.VITRINE_API_KEY)?.trim();
    if (!/^https?:\/\//i.test(url)) {
      throw new VitrineError("invalid_request", `Vitrine's address must begin with http:// or https://: ${url}`);
    }
    if (!apiKey)
      throw new VitrineError("unauthenticated", "Set VITRINE_API_KEY. Keys are made under Settings, API keys.");
    this.#connection = createConnection(url.replace(/\/+$/, ""), apiKey);
    this.#retrySeconds = options.retrySeconds ?? 300;
  }

  request(method: string, path: string, json?: unknown) {
    return this.#connection.json<unknown>(method, path, { json });
  }

  async upload(path: string, options: Public.UploadOptions = {}) {
    const id = await uploadFile(this.#connection, path, options, this.#retrySeconds);
    return retrying({ seconds: this.#retrySeconds }, () => this.metadata(id));
  }

  async download(id: string, path = ".", options: Public.TransferOptions = {}) {
    const artifact = await this.metadata(id);
    const target = await targetOf(path, artifact.fileName);
    await downloadFile(this.#connection, { ...options, artifact, target, retrySeconds: this.#retrySeconds });
    return target;
  }

  metadata(id: string) {
    return this.#connection.json<Public.Artifact>("GET", `${artifactPath(id)}/metadata`);
  }

  pin(id: string) {
    return this.#connection.json<Public.Artifact>("PATCH", artifactPath(id), { json: { pinned: true } });
  }

  async list({ limit = Number.POSITIVE_INFINITY, ...filter }: Public.ListOptions = {}) {
    const found: Public.Artifact[] = [];
    let cursor: string | undefined;
    do {
      const query = { ...filter, limit: PAGE_SIZE, cursor };
      const page = await this.#connection.json<Page>("GET", "/api/artifacts", { query });
      found.push(...page.artifacts);
      cursor = page.nextCursor ?? undefined;
    } while (cursor && found.length < limit);
    return found.slice(0, limit);
  }

  async projects() {
    return (await this.#connection.json<{ projects: Public.Project[] }>("GET", "/api/projects")).projects;
  }

  async runTool(name: string, input: object = {}, query: { conversationId?: string } = {}) {
    const path = `/api/tools/${encodeURIComponent(name)}`;
    const result = await this.#connection.json<Public.ToolResult>("POST", path, { json: input, query, ...PATIENT });
    if (!result.action) return result;
    const check = () => this.#connection.json<Action>("GET", `/api/actions/${result.action?.id}`);
    for (; ; await sleep(1000)) {
      const action = await retrying({ seconds: this.#retrySeconds }, check);
      const { status, error } = action;
      if (status === "awaiting_approval") return { action };
      if (status === "done" || status === "sent") return action.result ?? {};
      if (status !== "queued" && status !== "running") {
        throw new VitrineError(error?.code ?? status, error?.message ?? `${name}: ${status}.`);
      }
    }
  }

  async sendMessage(text: string, { artifactIds, projectId, conversationId }: Public.MessageOptions = {}) {
    const { json } = this.#connection;
    conversationId ??= (await json<{ id: string }>("POST", "/api/conversations", { json: { projectId } })).id;
    const path = `/api/conversations/${encodeURIComponent(conversationId)}/messages`;
    return { ...(await json<Public.Reply>("POST", path, { json: { text, artifactIds }, ...PATIENT })), conversationId };
  }

  share(id: string, { expiresAt }: { expiresAt?: Date } = {}) {
    return this.#connection.json<Public.Share>("POST", `${artifactPath(id)}/shares`, { json: { expiresAt } });
  }
}
