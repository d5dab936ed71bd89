/** A file of the conversation. `uri` is `artifact:{id}` for bytes that Vitrine stores. */
export type CatalogEntry = {
  artifact_id: string;
  conversation_id?: string | null;
  name?: string | null;
  description?: string | null;
  uri?: string | null;
  mime_type?: string | null;
  json_type?: string | null;
  json_body?: unknown;
  text_body?: string | null;
  size_bytes?: number | null;
  producer_agent_id?: string | null;
  created_at?: string;
  tags?: string[];
  metadata?: Record<string, unknown>;
};

export type ArtifactDetails = {
  name?: string;
  description?: string;
  mimeType?: string;
  /** Some choose the viewer: `ifc`, `exodus`, `report`, `mermaid`, `citation`. */
  tags?: string[];
  metadata?: Record<string, unknown>;
};

export type AgentState = "working" | "input-required" | "completed" | "failed" | "rejected" | "canceled";

/** One call of an agent. Every `send…` that makes an artifact resolves to its id in the catalog. */
export type AgentContext = {
  message: string;
  /** The earlier messages of this task, when this one answers a question. */
  history: string[];
  params: Record<string, unknown>;
  /** The artifacts that the caller named. */
  artifactIds: string[];
  /** The conversation's whole catalog, oldest first. */
  artifacts: CatalogEntry[];
  /** Aborted when the task is cancelled. */
  signal: AbortSignal;

  sendJsonArtifact(artifact: ArtifactDetails & { payload: unknown; jsonType?: string }): Promise<string>;
  sendTextArtifact(artifact: ArtifactDetails & { text: string }): Promise<string>;
  /** Uploads the file as a stream. */
  sendFile(artifact: ArtifactDetails & { path: string }): Promise<string>;
  /**
   * Registers a file that lies elsewhere. Without a `uri`, it is a citation. A `file://` URI under this agent's allowed
   * roots is uploaded, unless Vitrine may read that very file in place.
   */
  sendArtifactReference(artifact: ArtifactDetails & { uri?: string }): Promise<string>;
  /**
   * `working`, the default, adds a line to the progress trail. Any other state, or `final`, ends this call; after
   * `input-required`, `run` is called again with the person's answer.
   */
  sendStatusUpdate(update: { state?: AgentState; message?: string; final?: boolean }): Promise<void>;
  /** A readable local path, whatever the artifact's body is. Do not change the file. */
  getArtifactFilePath(id: string): Promise<string>;
};

export type AgentSkill = { id?: string; name: string; description?: string; examples?: string[]; tags?: string[] };

export type AgentDefinition = {
  name: string;
  description?: string;
  version?: string;
  skills: AgentSkill[];
  /** A string that is returned becomes the reply, and an object a JSON artifact. A throw fails the task. */
  run(context: AgentContext): unknown;
};

export type ListenOptions = {
  /** Default: any free port. */
  port?: number;
  /** Default: 127.0.0.1. */
  host?: string;
  /** When set, callers must send it as a bearer token. */
  token?: string;
  /** The address for the agent card, behind a proxy. Default: the one that the card was asked at. */
  publicUrl?: string;
  /** Where the cache, allowed-roots and DeepLynx settings are read. Default: `process.env`. */
  env?: Record<string, string | undefined>;
};

export type Agent = {
  name: string;
  /** Serves A2A 1.0 and 0.3 over JSON-RPC. */
  listen(options?: ListenOptions): Promise<{ url: string; close(): Promise<void> }>;
};

export function defineAgent(definition: AgentDefinition): Agent;
