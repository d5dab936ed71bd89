const smallBytes = 256 * 1024;

/** Regroups a stream into buffers of `partBytes`; only the last is shorter, and an empty stream gives none. */
export async function* inParts(body: AsyncIterable<Uint8Array>, partBytes: number): AsyncGenerator<Buffer, void> {
  // Chunks are copied as they come, so that a part is never in memory twice. Most files end before it must grow.
  let part = Buffer.allocUnsafe(Math.min(partBytes, smallBytes));
  let filled = 0;
  for await (let chunk of body) {
    while (chunk.byteLength > 0) {
      if (filled === part.length) part = Buffer.concat([part], partBytes);
      const taken = Math.min(chunk.byteLength, part.length - filled);
      part.set(chunk.subarray(0, taken), filled);
      chunk = chunk.subarray(taken);
      filled += taken;
      if (filled < partBytes) continue;
      yield part;
      part = Buffer.allocUnsafe(partBytes);
      filled = 0;
    }
  }
  if (filled > 0) yield part.subarray(0, filled);
}
