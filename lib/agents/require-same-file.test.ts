import { mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { apiClient } from "@/test/support/api-client";
import { startSdkAgent } from "@/test/support/sdk-agent";
import { useTestServer } from "@/test/support/test-server";

const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "vitrine-same-file-")));
const server = useTestServer({ Artifacts__FileAllowedRoots: folder });
afterAll(() => rmSync(folder, { recursive: true }));

/** Runs `work` with the credential of a running task, and gives the task's results. */
async function inTask(name, work) {
  const done = Promise.withResolvers();
  const agent = await startSdkAgent({
    async script({ start, status, message }) {
      start();
      await work(apiClient(server.url, message.metadata.vitrine.token)).then(done.resolve, done.reject);
      status("completed");
    },
  });
  onTestFinished(agent.close);
  await server.admin.post("/api/admin/agents", { name, url: agent.url, allowedUriPrefixes: [`file://${folder}`] });
  return (await Promise.all([server.admin.tool(`agent__${name}`, { message: "" }), done.promise]))[0].artifacts;
}

test("a path is kept as a reference only if Vitrine finds the agent's own file there", async () => {
  const file = path.join(folder, "heat.exo");
  writeFileSync(file, "mesh");
  utimesSync(file, 1000, 1000);
  const artifacts = await inTask("local", async (task) => {
    const register = (query) => task.post(`/api/task/artifacts?${query}`, { uri: `file://${file}` });
    await expect(register("sizeBytes=5&modifiedSeconds=1000")).rejects.toMatchObject({ status: 409 });
    await expect(register("sizeBytes=4&modifiedSeconds=1001")).rejects.toMatchObject({ status: 409 });
    await register("sizeBytes=4&modifiedSeconds=1000");
  });
  expect(artifacts).toMatchObject([{ fileName: "heat.exo", body: "uri" }]);
});

test("a result that is sent again under its key is stored once", async () => {
  const artifacts = await inTask("repeats", async (task) => {
    const request = { method: "POST", body: "1,2", headers: { "idempotency-key": "one" } };
    const upload = async () => (await task.request("/api/task/files?fileName=a.csv", request)).json();
    expect(await upload()).toEqual(await upload());
  });
  expect(artifacts).toHaveLength(1);
});
