import { expect, test } from "vitest";
import { beginChat } from "@/test/support/chat";
import { addPerson, addProject } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";
import { estimateTokens } from "./estimate-tokens";
import { loadInstructions, writeInstructions } from "./instructions";

const server = useTestServer();

async function promptOf(person, projectId, limits = { catalogTokens: 4000, windowTokens: 32_000 }) {
  const conversation = { id: (await beginChat(person, { projectId })).id, projectId };
  const reply = { services: server.services, principal: { userId: person.id }, conversation };
  return writeInstructions(await loadInstructions(reply, true), limits);
}

test("a project's chat knows its name, its instructions and its files, and no other chat does", async () => {
  const [ada, bob] = [await addPerson(server), await addPerson(server)];
  const projectId = await addProject(ada, [bob, "editor"]);
  const instruct = (person) => person.patch(`/api/projects/${projectId}`, { instructions: "Answer in French." });
  await expect(instruct(bob)).rejects.toMatchObject({ status: 403 });
  expect(await instruct(ada)).toMatchObject({ name: "Bridge", instructions: "Answer in French." });
  for (let index = 0; index < 30; index++) await ada.upload(`contract-${index}.txt`, "Terms", { projectId });
  await bob.upload("private.txt", "Terms");

  const { stable, changing } = await promptOf(bob, projectId);
  expect(stable).toMatch(/project "Bridge".*\nAnswer in French/);
  expect(changing).toMatch(/^The project has 30 files/);
  expect(changing.match(/contract-\d+/g)).toHaveLength(30);
  expect(changing).not.toMatch(/private|no files/);
  expect(JSON.stringify(await promptOf(bob))).not.toMatch(/Bridge|French|contract/);

  const small = await promptOf(bob, projectId, { catalogTokens: 300, windowTokens: 4096 });
  expect(small.changing).toMatch(/30 files.*contract-29.*list_artifacts/s);
  expect(estimateTokens(small.changing)).toBeLessThanOrEqual(300);
});
