import { describeSize } from "@/lib/contract/format-bytes";
import { AppError } from "../errors";

export function checkSize(sizeBytes: number, maxBytes: number) {
  if (sizeBytes > maxBytes)
    throw new AppError("too_large", `The file is larger than the limit of ${describeSize(maxBytes)}.`);
}

/** Passes chunks on, and fails as soon as there are too many bytes. */
export async function* limitBytes(chunks: AsyncIterable<Uint8Array>, maxBytes: number) {
  let sizeBytes = 0;
  for await (const chunk of chunks) {
    sizeBytes += chunk.byteLength;
    checkSize(sizeBytes, maxBytes);
    yield chunk;
  }
}
