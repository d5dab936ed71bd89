import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createCloudStorage } from "@/lib/storage/cloud-storage";
import { builtInTools } from "@/lib/tools/registry";
import { storageConformance } from "@/test/support/storage/conformance";
import { useTestServer } from "@/test/support/test-server";
import { joinTexts } from "./join-texts";
import { createMemoryBucket } from "./memory-bucket";

// The viewer is run in a browser, by e2e/extending.spec.ts.

test("docs/extending.md shows the examples as they are", () => {
  const blocks = [...readFileSync("docs/extending.md", "utf8").matchAll(/```tsx?\n\/\/ (\S+)\n(.*?)```/gs)];
  expect(blocks).toHaveLength(4);
  for (const [, file, code] of blocks) expect(code).toBe(readFileSync(file, "utf8"));
});

describe("the tool", () => {
  builtInTools.push(joinTexts);
  const server = useTestServer();

  test("is offered, runs, records its inputs and checks access to them", async () => {
    const { admin } = server;
    expect((await admin.get("/api/tools")).tools.map(({ name }) => name)).toContain("join_texts");
    const artifactIds = [(await admin.upload("a.txt", "one\n")).id, (await admin.upload("b.txt", "two")).id];
    const [joined] = (await admin.tool("join_texts", { artifactIds })).artifacts;
    expect(String(await admin.download(joined.id))).toBe("one\n\ntwo");
    expect(joined.derivedFrom).toEqual(artifactIds);
    await expect((await admin.addUser()).tool("join_texts", { artifactIds })).rejects.toMatchObject({ status: 404 });
  });
});

describe("the storage driver", () => {
  const storage = createCloudStorage("Memory", createMemoryBucket());
  storageConformance(() => storage);
});
