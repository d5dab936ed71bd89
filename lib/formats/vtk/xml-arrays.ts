import { inflateSync } from "node:zlib";
// Held at 1.4: npm on Node 20 skips the binaries of later versions, because of their `engines`.
import { xz } from "@napi-rs/lzma";
import lz4 from "lz4js";
import { checkCount, cutOff, damaged, limits, unreadable } from "../mesh/limits";
import { bytesPer, copyBytes, decodeNumbers, type Numbers, type NumberType } from "../mesh/numbers";
import { quote, Scanner } from "../mesh/scanner";
import { unpackBits } from "./legacy-scanner";
import type { XmlDocument, XmlElement } from "./xml-document";

type Decompress = (block: Buffer, size: number) => Uint8Array;
/** Gives the next `length` bytes of an array. */
type Take = (length: number) => Buffer;

/** Far above VTK's default of 32 KiB, for LZMA, which cannot be stopped part-way through a block. */
const MAX_LZMA_BLOCK_BYTES = 2 ** 18;

const decompressors: Record<string, Decompress | undefined> = {
  vtkZLibDataCompressor: (block, size) => inflateSync(block, { maxOutputLength: size }),
  vtkLZ4DataCompressor(block, size) {
    const bytes = new Uint8Array(size);
    return lz4.decompressBlock(block, bytes, 0, block.length, 0) === size ? bytes : new Uint8Array();
  },
  vtkLZMADataCompressor(block, size) {
    if (block.length > Math.min(size + 1024, MAX_LZMA_BLOCK_BYTES)) throw new Error("Oversized LZMA block");
    return xz.decompressSync(block);
  },
};

export const isNumeric = ({ attributes }: XmlElement) =>
  /^(U?Int(8|16|32|64)|Float(32|64)|Bit)$/.test(attributes.type ?? "");

/** VTK encodes a header and its data apart, so padding may stand between them, or not. */
function takeBase64(text: Buffer): Take {
  const scanner = new Scanner(text);
  let spare = Buffer.alloc(0);
  return (length) => {
    const encoded = scanner.take(Math.ceil(Math.max(0, length - spare.length) / 3) * 4);
    const bytes = Buffer.concat([spare, Buffer.from(encoded.toString("latin1"), "base64")]);
    if (bytes.length < length) throw damaged("the base64 of one of its arrays is broken");
    spare = bytes.subarray(length);
    return bytes.subarray(0, length);
  };
}

/** Gives the function that reads the first `count` values of a DataArray element. */
export function createArrayReader({ root, appended }: XmlDocument) {
  const { byte_order, header_type, compressor } = root.attributes;
  const bigEndian = byte_order === "BigEndian";
  const headerType = header_type === "UInt64" ? "uint64" : "uint32";
  const decompress = compressor?.startsWith("vtk") ? decompressors[compressor] : undefined;
  if (compressor && !decompress)
    throw unreadable(`This file uses the compressor ${quote(compressor)}. Save it with zlib.`);
  let unpackedBytes = 0;

  const readHeader = (take: Take, count: number) =>
    decodeNumbers(copyBytes(take(count * bytesPer(headerType))), headerType, bigEndian);

  function unpack(take: Take, wanted: number, decompress: Decompress): ArrayBuffer {
    const [blocks = 0, blockSize = 0, lastSize = 0] = readHeader(take, 3);
    const total = blocks > 0 ? (blocks - 1) * blockSize + (lastSize || blockSize) : 0;
    if (total !== wanted) throw damaged("a compressed array does not have the size that the mesh needs");
    const packedSizes = readHeader(take, blocks);
    const bytes = new Uint8Array(total);
    for (let block = 0; block < blocks; block++) {
      const size = Math.min(blockSize, total - block * blockSize);
      const packed = take(packedSizes[block]!);
      try {
        const unpacked = decompress(packed, size);
        if (unpacked.length !== size) throw new Error("Wrong block size");
        bytes.set(unpacked, block * blockSize);
      } catch (error) {
        throw damaged("a compressed block does not unpack to its declared size", error);
      }
    }
    return bytes.buffer;
  }

  function open({ attributes, text }: XmlElement): Take {
    if (attributes.format !== "appended") return takeBase64(Buffer.from(text.replace(/\s/g, ""), "latin1"));
    if (!appended) throw cutOff("it lacks its appended data");
    const bytes = appended.bytes.subarray(checkCount(Number(attributes.offset), Infinity, "bytes before an array"));
    const scanner = new Scanner(bytes);
    return appended.isRaw ? (length) => scanner.take(length) : takeBase64(bytes);
  }

  return (array: XmlElement | undefined, count: number): Numbers => {
    if (count === 0) return new Uint8Array();
    if (!array || !isNumeric(array)) throw damaged("it lacks an array of points or cells");
    const isBits = array.attributes.type === "Bit";
    const type = isBits ? "uint8" : (array.attributes.type!.toLowerCase() as NumberType);
    checkCount(count, limits.unpackedBytes, "values in one array");
    if (array.attributes.format === "ascii") return new Scanner(Buffer.from(array.text)).textNumbers(count, type);

    const wanted = isBits ? Math.ceil(count / 8) : count * bytesPer(type);
    unpackedBytes = checkCount(unpackedBytes + wanted, limits.unpackedBytes, "bytes of unpacked data");
    const take = open(array);
    // The length before uncompressed data is skipped: the mesh says what it must be, and many writers get it wrong.
    if (!decompress) readHeader(take, 1);
    const values = decodeNumbers(
      decompress ? unpack(take, wanted, decompress) : copyBytes(take(wanted)),
      type,
      bigEndian,
    );
    return isBits ? unpackBits(values, count) : values;
  };
}
