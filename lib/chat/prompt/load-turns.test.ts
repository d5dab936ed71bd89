import { expect, test, vi } from "vitest";
import { beginChat } from "@/test/support/chat";
import { addPerson, addProject } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";
import { useScriptedModel } from "@/test/support/use-scripted-model";

const model = useScriptedModel();
const server = useTestServer(() => model.env);

test("a member's search of their private files reaches the model only when they ask", async () => {
  const [ada, bob] = [await addPerson(server), await addPerson(server)];
  const chat = await beginChat(ada, { projectId: await addProject(ada, [bob, "editor"]) });
  await ada.upload("offer.txt", "The pylon costs 7342 euros.");
  const input = { query: "pylon", scope: "library" };
  await vi.waitUntil(async () => (await ada.tool("search_artifacts", input)).passages.length > 0, 60_000);
  await chat.say("Search", { tool: { name: "search_artifacts", input } });

  model.script("Recite", [({ messages }) => (JSON.stringify(messages).includes("7342 euros") ? "Seen" : "Unseen")]);
  expect((await bob.say(chat.id, "Recite")).text).toBe("Unseen");
  expect((await chat.say("Recite")).text).toBe("Seen");
});
