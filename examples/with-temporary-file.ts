import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function withTemporaryFile<T>(name: string, data: string | Buffer, use: (path: string) => Promise<T>) {
  const folder = await mkdtemp(join(tmpdir(), "vitrine-example-"));
  try {
    await writeFile(join(folder, name), data);
    return await use(join(folder, name));
  } finally {
    await rm(folder, { recursive: true });
  }
}
