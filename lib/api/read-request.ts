import type { IncomingMessage } from "node:http";
import type { ServerRequest } from "srvx";
import { AppError } from "@/lib/errors";

const MAX_JSON_BYTES = 16 * 2 ** 20;
const MAX_JSON_DEPTH = 200;
const STALL_MS = 120_000;

export function declaredLength({ headers }: Request): number | undefined {
  const length = headers.get("content-length");
  return length === null ? undefined : Number(length);
}

/** The request's bytes. A reader that stops early leaves the connection open, so that its refusal can be sent. */
export async function* streamBody(request: Request): AsyncGenerator<Buffer> {
  const incoming = (request as ServerRequest).runtime?.node?.req as IncomingMessage;
  const { socket } = incoming;
  socket.setTimeout(STALL_MS);
  try {
    yield* incoming.iterator({ destroyOnReturn: false });
  } catch (cause) {
    throw new AppError("invalid_request", "The request was cut off before its end. Send it again.", { cause });
  } finally {
    socket.setTimeout(0);
  }
}

export async function readBody(request: Request, maxBytes: number): Promise<Buffer> {
  const refuse = (length = 0) => {
    if (length > maxBytes) {
      throw new AppError(
        "too_large",
        `The request's body is over the limit of ${maxBytes} bytes. Upload it as a file.`,
      );
    }
  };
  refuse(declaredLength(request));
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of streamBody(request)) {
    length += chunk.length;
    refuse(length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const isTooDeep = (value: unknown, depth = 0): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth >= MAX_JSON_DEPTH || Object.values(value).some((item) => isTooDeep(item, depth + 1)));

/** An empty body reads as `{}`. */
export async function readJson(request: Request, maxBytes = MAX_JSON_BYTES): Promise<unknown> {
  const text = new TextDecoder().decode(await readBody(request, maxBytes));
  let value: unknown;
  try {
    value = JSON.parse(text.trim() || "{}");
  } catch (cause) {
    throw new AppError("invalid_request", `The request's body is not JSON: ${(cause as Error).message}`, { cause });
  }
  if (isTooDeep(value))
    throw new AppError("invalid_request", `JSON can be nested at most ${MAX_JSON_DEPTH} levels deep.`);
  return value;
}
