// A packet is a flat object whose typed arrays travel as bytes: the length of a JSON header, the header, then
// each array at a multiple of four bytes. The browser imports this file too.

const arrayTypes = { Uint8Array, Uint32Array, Float32Array };
type Header = { fields: object; arrays: [name: string, type: keyof typeof arrayTypes, length: number][] };

const aligned = (length: number) => Math.ceil(length / 4) * 4;

export function encodePacket(packet: object): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(packet);
  const arrays = entries.filter(([, value]) => ArrayBuffer.isView(value));
  const header: Header = {
    fields: Object.fromEntries(entries.filter(([, value]) => !ArrayBuffer.isView(value))),
    arrays: arrays.map(([name, array]) => [name, array.constructor.name, array.length]),
  };
  const text = new TextEncoder().encode(JSON.stringify(header));
  const parts = [Uint32Array.of(text.length), text, ...arrays.map(([, array]) => array)];
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + aligned(part.byteLength), 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), offset);
    offset += aligned(part.byteLength);
  }
  return bytes;
}

/** The arrays are views of `buffer`. */
export function decodePacket<Packet>(buffer: ArrayBuffer, start = 0): Packet {
  const textLength = new DataView(buffer).getUint32(start, true);
  const header: Header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, start + 4, textLength)));
  const packet: Record<string, unknown> = { ...header.fields };
  let offset = start + 4 + aligned(textLength);
  for (const [name, type, length] of header.arrays) {
    const array = new arrayTypes[type](buffer, offset, length);
    packet[name] = array;
    offset += aligned(array.byteLength);
  }
  return packet as Packet;
}
