import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { defineAgent } from "vitrine/agent";
import { useTestServer } from "../test/support/test-server";
import { modeller } from "./modeller/modeller.ts";
import { solver } from "./solver/solver.ts";

const reader = defineAgent({
  name: "reader",
  skills: [],
  async run({ artifacts, getArtifactFilePath, sendTextArtifact }) {
    const noteId = await sendTextArtifact({ name: "note.md", text: "é" });
    const paths = await Promise.all([...artifacts.map((entry) => entry.artifact_id), noteId].map(getArtifactFilePath));
    return { read: await Promise.all(paths.map(async (file) => [path.extname(file), await readFile(file, "utf8")])) };
  },
});

const folder = await mkdtemp(path.join(tmpdir(), "vitrine-served-"));
const agents = await Promise.all(
  [modeller, solver, reader].map(async (agent) => ({
    ...agent,
    ...(await agent.listen({ env: { Artifacts__CacheDir: folder } })),
  })),
);
const python = spawn("python3", [path.join(import.meta.dirname, "../test/peers/plain_agent.py"), "0"], {
  stdio: ["ignore", "pipe", "ignore"],
});
agents.push({ name: "checksum", url: String(await once(python.stdout, "data")).trim(), close: () => python.kill() });
const server = useTestServer({ Agents__Register: agents.map(({ name, url }) => `${name}=${url}`).join(",") });
afterAll(() => Promise.all([...agents.map((agent) => agent.close()), rm(folder, { recursive: true })]));

test("the solver takes the modeller's output by id, also outside any conversation", async () => {
  const model = await server.admin.tool("agent__modeller", { message: "A vessel with diameter 2 m and height 4 m" });
  expect(model.artifacts.map(({ kind }) => kind)).toEqual(["ifc", "data"]);
  const billId = model.artifacts[1].id;
  const { artifacts } = await server.admin.tool("agent__solver", {
    message: "300 °C for 30 min",
    artifactIds: [billId],
  });
  expect(artifacts.map(({ kind }) => kind)).toEqual(["exodus", "file", "reference"]);
  expect(artifacts[0]).toMatchObject({ producerAgentId: "solver", derivedFrom: [billId] });
  expect(await server.admin.tool("inspect_artifact", { artifactId: artifacts[0].id })).toMatchObject({ timesteps: 21 });
});

test("the kit gives a path for every shape of body, and an id that is the catalog's", async () => {
  const { id: conversationId } = await server.admin.post("/api/conversations");
  await server.admin.upload("a.csv", "1,2", { conversationId });
  await server.admin.post(`/api/conversations/${conversationId}/artifacts`, { name: "b", json_body: { a: 1 } });
  const { artifacts } = await server.admin.tool("agent__reader", { message: "" }, { conversationId });
  expect(JSON.parse(await server.admin.download(artifacts[1].id)).read).toEqual([
    [".csv", "1,2"],
    [".json", '{\n  "a": 1\n}'],
    [".txt", "é"],
  ]);
});

test("an agent without any SDK reads by link, and uploads under its task's credential", async () => {
  const { id, sha256 } = await server.admin.upload("noise.bin", randomBytes(3_000_000));
  const { artifacts } = await server.admin.tool("agent__checksum", { message: "Hash it", artifactIds: [id] });
  expect(artifacts.map(({ fileName }) => fileName).sort()).toEqual(["SHA256SUMS.txt", "checksums.json"]);
  const sums = artifacts.find(({ fileName }) => fileName === "SHA256SUMS.txt");
  expect(String(await server.admin.download(sums.id))).toBe(`${sha256}  noise.bin\n`);
});
