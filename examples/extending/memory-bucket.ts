import { Readable } from "node:stream";
import type { Bucket } from "@/lib/storage/bucket";

export function createMemoryBucket(): Bucket {
  const objects = new Map<string, { bytes: Buffer; modifiedAt: Date }>();
  const putWhole = async (key: string, bytes: Buffer) => objects.set(key, { bytes, modifiedAt: new Date() });
  const stat = (key: string) => {
    const object = objects.get(key);
    return object ? { key, sizeBytes: object.bytes.length, modifiedAt: object.modifiedAt } : null;
  };
  return {
    label: "the memory bucket",
    putWhole,
    async startParts(key) {
      const parts: Buffer[] = [];
      return {
        async putPart(partNumber, bytes) {
          parts[partNumber - 1] = bytes;
        },
        async complete() {
          await putWhole(key, Buffer.concat(parts));
        },
      };
    },
    async get(key, range) {
      const bytes = objects.get(key)?.bytes;
      return bytes ? { body: Readable.from([range ? bytes.subarray(range.start, range.end + 1) : bytes]) } : null;
    },
    stat: async (key) => stat(key),
    delete: async (key) => objects.delete(key),
    async listPage(prefix) {
      return { objects: [...objects.keys()].flatMap((key) => (key.startsWith(prefix) && stat(key)) || []) };
    },
  };
}
