import { rm } from "node:fs/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { defineAgent } from "@/lib/agent-kit/define-agent";
import { spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";
import { useScriptedModel } from "@/test/support/use-scripted-model";

const model = useScriptedModel();

async function startSolver() {
  const [halfway, gate] = [Promise.withResolvers(), Promise.withResolvers()];
  let runs = 0;
  const server = await defineAgent({
    name: "solver",
    skills: [],
    async run({ sendTextArtifact }) {
      runs++;
      await sendTextArtifact({ name: "early.md", text: "So far" });
      halfway.resolve();
      await gate.promise;
      await sendTextArtifact({ name: "late.md", text: "The rest" });
      return "The peak is 412 MPa.";
    },
  }).listen();
  return { ...server, halfway: halfway.promise, finish: gate.resolve, runs: () => runs };
}

test("after a kill, another process ends the task and the model's reply, and reports an agent that died too", async () => {
  const [solver, doomed] = [await startSolver(), await startSolver()];
  const env = await testEnvironment({ ...model.env, Agents__Register: `solver=${solver.url},doomed=${doomed.url}` });
  const first = await spawnServer(env);
  const servers = [first];
  onTestFinished(async () => {
    await Promise.all([solver.close(), ...servers.map((server) => server.stop("SIGKILL"))]);
    await rm(env.VITRINE_DATA_DIR, { recursive: true, force: true });
  });
  model.script("Solve it", [{ tool: "agent__solver", input: { message: "go" } }, "The solver found 412 MPa."]);
  const chats = await Promise.all([1, 2].map(async () => (await first.admin.post("/api/conversations")).id));
  const replies = ["Solve it", "@doomed go"].map((text, index) => first.admin.say(chats[index], text));
  const endedEarly = Promise.race(replies).then(({ text }) => expect.unreachable(text));
  await Promise.race([Promise.all([solver.halfway, doomed.halfway]), endedEarly]);
  for (const id of chats) {
    let saved = "";
    for await (const chunk of (await first.admin.request(`/api/conversations/${id}/stream`)).body) {
      saved += Buffer.from(chunk);
      if (saved.includes("data-artifact")) break;
    }
  }

  await first.stop("SIGKILL");
  await doomed.close();
  // The agent has its result while nobody is there to take it.
  solver.finish();
  const second = await spawnServer({ ...env, PORT: new URL(first.url).port });
  servers.push(second);
  const [reply, failed] = await vi.waitFor(
    async () => {
      const pages = await Promise.all(chats.map((id) => second.admin.get(`/api/conversations/${id}/messages`)));
      expect(pages.map(({ messages }) => messages.at(-1).status)).not.toContain("streaming");
      return pages.map(({ messages }) => messages.at(-1));
    },
    { timeout: 60_000, interval: 500 },
  );

  expect(reply).toMatchObject({ status: "complete", artifacts: [{ fileName: "early.md" }, { fileName: "late.md" }] });
  expect(reply.parts.at(-1).text).toBe("The solver found 412 MPa.");
  expect(JSON.stringify(model.mock.getLastRequest().body.messages)).toContain("The peak is 412 MPa.");
  expect(solver.runs()).toBe(1);
  expect(failed).toMatchObject({ status: "failed", artifacts: [{ fileName: "early.md" }] });
  expect(failed.error.message).toContain("could not be reached");
  const { notices } = await second.admin.get("/api/task-notices");
  expect(notices.map(({ outcome }) => outcome).sort()).toEqual(["completed", "failed"]);
});
