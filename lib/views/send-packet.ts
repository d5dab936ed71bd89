export const PACKET = "application/octet-stream";

/** Answers with what `encodePacket` made. */
export const sendPacket = (bytes: Uint8Array<ArrayBuffer>) =>
  new Response(bytes, { headers: { "Content-Type": PACKET, "Cache-Control": "no-store" } });
