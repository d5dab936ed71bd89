import type { IncomingMessage } from "node:http";
import type { ServerRequest } from "srvx";
import { describeSize } from "@/lib/contract/format-bytes";
import { AppError } from "@/lib/errors";
import { parseJson } from "@/lib/parse-json";

const MAX_JSON_BYTES = 16 * 2 ** 20;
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
        `The request's body is over the limit of ${describeSize(maxBytes)}. Upload it as a file.`,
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

export const readJson = async (request: Request, maxBytes = MAX_JSON_BYTES) =>
  parseJson(await readBody(request, maxBytes));
