/** An artifact's metadata, as the API gives it. */
export type Artifact = {
  id: string;
  fileName: string;
  contentType: string;
  sizeBytes: number;
  /** Signed links, good for an hour. */
  url: string;
  publicUrl: string;
  sha256: string | null;
  kind: string;
  body: "bytes" | "uri" | "json" | "text" | "none";
  description: string | null;
  tags: string[];
  metadata: Record<string, unknown>;
  producerAgentId: string | null;
  conversationId: string | null;
  projectId: string | null;
  seriesId: string;
  version: number;
  derivedFrom: string[];
  pinned: boolean;
  expiresAt: string | null;
  createdAt: string;
};

export type Project = { id: string; name: string };
export type Reply = { id: string; conversationId: string; status: string; text: string; artifacts: Artifact[] };
export type Share = { id: string; url: string; downloadUrl: string; expiresAt: string | null };
export type ToolResult = Record<string, unknown> & { artifacts?: Artifact[]; action?: { id: string; status: string } };

export type ClientOptions = {
  /** Default: `VITRINE_URL`, or http://127.0.0.1:3000. */
  url?: string;
  /** Default: `VITRINE_API_KEY`. */
  apiKey?: string;
  /** How long a transfer that has begun waits out an outage. Default: 300. */
  retrySeconds?: number;
};

export type Place = { projectId?: string; conversationId?: string };
export type TransferOptions = { onProgress?(doneBytes: number, totalBytes: number): void; signal?: AbortSignal };
export type UploadOptions = Place & TransferOptions & { name?: string; contentType?: string; replaces?: string };
export type ListOptions = Place & { q?: string; kind?: string; limit?: number };
export type MessageOptions = Place & { artifactIds?: string[] };

/** `code` is one of the API's error codes, or `unreachable`. `status` is the HTTP status, if there was an answer. */
export class VitrineError extends Error {
  readonly code: string;
  readonly status: number | undefined;
}

/** Vitrine's API, for Node programs. Failures are `VitrineError`s. */
export class Client {
  constructor(options?: ClientOptions);
  /** If it is cut off, the same call goes on where it stopped, also in another process. */
  upload(path: string, options?: UploadOptions): Promise<Artifact>;
  /** Saves to `path`, and gives it. In a folder, the file gets its own name, numbered if that is taken. */
  download(id: string, path?: string, options?: TransferOptions): Promise<string>;
  metadata(id: string): Promise<Artifact>;
  /** Keeps the file from expiring. */
  pin(id: string): Promise<Artifact>;
  /** All that match, newest first, or the first `limit` of them. */
  list(options?: ListOptions): Promise<Artifact[]>;
  projects(): Promise<Project[]>;
  /** Waits for a tool that runs as a job. One that awaits a person's approval gives `{ action }` at once. */
  runTool(name: string, input?: object, options?: { conversationId?: string }): Promise<ToolResult>;
  /** Waits for the reply. Without `conversationId`, a new chat is begun, in the project if one is named. */
  sendMessage(text: string, options?: MessageOptions): Promise<Reply>;
  /** Makes a public link. */
  share(id: string, options?: { expiresAt?: Date }): Promise<Share>;
  /** Calls any other route, and gives its JSON. */
  request(method: string, path: string, json?: unknown): Promise<unknown>;
}
