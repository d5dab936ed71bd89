import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { formats } from "@/lib/contract/formats";
import { channels } from "@/lib/delivery/channels/channels";
import { createCloudStorage } from "@/lib/storage/cloud-storage";
import { builtInTools } from "@/lib/tools/registry";
import { startFakeService } from "@/test/support/channels/fake-service";
import { asSender } from "@/test/support/channels/sender";
import { storageConformance } from "@/test/support/storage/conformance";
import { useTestServer } from "@/test/support/test-server";
import { joinTexts } from "./join-texts";
import { createMemoryBucket } from "./memory-bucket";
import { noticeboard } from "./noticeboard/channel";
import { subtitles } from "./subtitles/format";

// Each of these is the line that the page tells its reader to add.
vi.mock("@/lib/views/views", async (importOriginal) => {
  const original = await importOriginal();
  original.views.subtitles = (await import("./subtitles/view")).subtitlesView;
  return original;
});
formats.unshift({ name: "subtitles", ...subtitles });
builtInTools.push(joinTexts);
channels.noticeboard = noticeboard;

const server = useTestServer();

// The viewer is run in a browser, by e2e/extending.spec.ts.

test("docs/extending.md shows the examples as they are", () => {
  const blocks = [...readFileSync("docs/extending.md", "utf8").matchAll(/```tsx?\n\/\/ (\S+)\n(.*?)```/gs)];
  expect(blocks).toHaveLength(6);
  for (const [, file, code] of blocks) expect(code).toBe(readFileSync(file, "utf8"));
});

describe("the tool", () => {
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

test("the format is read by the model and its viewer, for those who may see the file", async () => {
  const { admin } = server;
  const { id } = await admin.upload("film.SRT", "1\r\n00:00:01,000 --> 00:00:02,000\r\nHello\r\n");
  const cues = [{ time: "00:00:01", words: "Hello" }];
  expect(await admin.tool("inspect_artifact", { artifactId: id })).toMatchObject({ format: "subtitles", cues });
  expect(await admin.get(`/api/artifacts/${id}/views/cues`)).toEqual(cues);
  await expect((await admin.addUser()).get(`/api/artifacts/${id}/views/cues`)).rejects.toMatchObject({ status: 404 });
});

test("the channel is listed, connects, waits for approval, sends once and is in the ledger", async () => {
  const posts = [];
  const service = await startFakeService(async (request) => ({ id: `post-${posts.push(await request.formData())}` }));
  onTestFinished(service.close);
  channels.noticeboard = { ...noticeboard, address: () => service.url };
  const sender = asSender(server.admin, { settings: { noticeboard: { token: "made-up" } } });

  expect((await sender.get("/api/channels")).channels.at(-1)).toMatchObject({ service: "noticeboard" });
  await sender.connect("noticeboard");
  const { id } = await sender.upload("plan.txt", "the plan");
  const action = await sender.ask("noticeboard__post_file", { artifactId: id, caption: "Draft" });
  expect(action.status).toBe("awaiting_approval");
  expect(await sender.approved(action, { texts: { caption: "Final" } })).toMatchObject({
    result: { externalId: "post-1" },
  });
  expect(posts).toHaveLength(1);
  expect([posts[0].get("caption"), await posts[0].get("file").text()]).toEqual(["Final", "the plan"]);
  expect((await sender.get("/api/deliveries")).deliveries).toMatchObject([{ serviceLabel: "Noticeboard" }]);
});

describe("the storage driver", () => {
  const storage = createCloudStorage("Memory", createMemoryBucket());
  storageConformance(() => storage);
});
