/** Regroups a stream into buffers of `partBytes`; only the last is shorter, and an empty stream gives none. */
export async function* inParts(body: AsyncIterable<Uint8Array>, partBytes: number): AsyncGenerator<Buffer, void> {
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  for await (let chunk of body) {
    while (heldBytes + chunk.byteLength >= partBytes) {
      const wanted = partBytes - heldBytes;
      const part = Buffer.concat([...held, chunk.subarray(0, wanted)]);
      chunk = chunk.subarray(wanted);
      held = [];
      heldBytes = 0;
      yield part;
    }
    held.push(chunk);
    heldBytes += chunk.byteLength;
  }
  if (heldBytes > 0) yield Buffer.concat(held);
}
