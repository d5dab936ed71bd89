import { Readable } from "node:stream";
import { Busboy, type Dicer } from "@fastify/busboy";
import { AppError, isAppError } from "@/lib/errors";
import { declaredLength, streamBody } from "./read-request";

export type Upload = {
  bytes: AsyncIterable<Uint8Array>;
  declaredBytes?: number;
  fileName?: string;
  contentType?: string;
};

const badForm = (cause: unknown) =>
  isAppError(cause)
    ? cause
    : new AppError("invalid_request", `The multipart body is not valid: ${(cause as Error).message}`, { cause });

/** Resolves at the start of the `file` part. Its stream ends only once the whole form has arrived intact. */
async function readForm(request: Request, contentType: string): Promise<Upload> {
  const found = Promise.withResolvers<Upload>();
  const finished = Promise.withResolvers<void>();
  finished.promise.catch(() => {});
  const form = new Busboy({
    headers: { "content-type": contentType },
    isPartAFile: (name) => name === "file",
    limits: { parts: 100, fieldSize: 65_536 },
    fileHwm: 2 ** 20,
  });
  const source = Readable.from(streamBody(request), { objectMode: false });
  let file: Readable | undefined;
  const fail = (error: unknown) => {
    file?.destroy(error as Error);
    found.reject(error);
    finished.reject(error);
  };
  async function* bytesOf(part: Readable) {
    try {
      yield* part;
      await finished.promise;
    } catch (error) {
      throw badForm(error);
    } finally {
      source.destroy();
    }
  }
  // Busboy tells a part's type without its `charset`, so we listen to the parser inside it.
  let partType: string | undefined;
  (Object(form)._parser.parser as Dicer).prependListener("part", (part: Readable) =>
    part.on("header", (header: Record<string, string[]>) => {
      partType = header["content-type"]?.[0];
    }),
  );
  form.on("file", (_name, part, fileName, _encoding, defaultType) => {
    part.on("error", fail);
    if (file) return fail(new Error("it has more than one `file`. Send one file a request"));
    file = part;
    // Browsers and fetch write these three characters of a name as percent escapes, and leave the rest as it is.
    const name = fileName?.replace(/%(22|0A|0D)/g, decodeURIComponent);
    found.resolve({ bytes: bytesOf(part), fileName: name, contentType: partType || defaultType });
  });
  form.on("partsLimit", () => fail(new Error("it has more than 100 parts")));
  form.on("error", fail).on("finish", () => {
    found.reject(new Error("it has no part named `file`"));
    finished.resolve();
  });
  source.on("error", fail).pipe(form);
  return found.promise;
}

/** The file in a request: its raw body, or the `file` part of a form. */
export async function readUpload(request: Request): Promise<Upload> {
  const contentType = request.headers.get("content-type") ?? "";
  if (!/^multipart\/form-data/i.test(contentType)) {
    return { bytes: streamBody(request), declaredBytes: declaredLength(request), contentType };
  }
  return readForm(request, contentType).catch((error) => Promise.reject(badForm(error)));
}
