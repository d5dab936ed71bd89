import { afterAll, expect, test } from "vitest";
import { startScriptedModel } from "../../e2e/support/scripted-model.ts";
import { PHONE, settled } from "../support/channels/sender.ts";
import { useChannels } from "../support/channels/use-channels.ts";

const model = await startScriptedModel();
afterAll(() => model.mock.stop());
const { fakes, person } = useChannels(model.env);

/** A person in a conversation that has a picture, and the call that sends it. */
async function chat(rules) {
  const ada = await person("whatsapp_business", rules);
  const { id } = await ada.post("/api/conversations");
  const { id: artifactId } = await ada.uploadPicture({ conversationId: id });
  const input = (caption) => JSON.stringify({ to: PHONE, artifactId, caption });
  return {
    ...ada,
    sends: (...captions) => ({
      toolCalls: captions.map((caption) => ({ name: "whatsapp_business__send_image", arguments: input(caption) })),
    }),
    /** Plays one turn, and gives the model's last request in it. */
    async turn(...steps) {
      const words = crypto.randomUUID();
      let asked;
      const end = (request) => {
        asked = request;
        return "Done.";
      };
      model.script(words, [...steps, end]);
      await ada.say(id, words);
      return asked;
    },
    actions: async () => (await ada.get(`/api/actions?conversationId=${id}`)).actions,
  };
}

const lastResult = ({ messages }) => JSON.parse(messages.findLast(({ role }) => role === "tool").content);

test("the model learns on a later turn what went out, and never sees a secret or a link", async () => {
  const ada = await chat();
  expect(lastResult(await ada.turn(ada.sends("Draft"))).action.status).toBe("awaiting_approval");
  const [action] = await ada.actions();
  const { result } = await ada.approved(action, { texts: { caption: "Corrected" } });

  const request = await ada.turn();
  expect(lastResult(request).action).toEqual({
    id: action.id,
    status: "sent",
    decidedBy: ada.email,
    finalTexts: { caption: "Corrected" },
    result: { externalId: result.externalId },
  });
  expect(JSON.stringify(request)).not.toMatch(new RegExp(`${fakes.settings.whatsapp_business.accessToken}|token=`));
  expect(request.tools.map((tool) => tool.function.name).join()).not.toContain("approve");
});

test("the model learns of a rejection, and of an outcome that is unknown", async () => {
  const ada = await chat();
  await ada.turn(ada.sends("One"));
  await ada.post(`/api/actions/${(await ada.actions())[0].id}/reject`);
  expect(lastResult(await ada.turn()).action.status).toBe("rejected");

  await ada.turn(ada.sends("One"));
  fakes.meta.loseNextReply(/messages/);
  await ada.approved((await ada.actions())[0]);
  expect(lastResult(await ada.turn()).action).toMatchObject({ status: "unknown", error: { code: "outcome_unknown" } });
});

test("a model that repeats its call, in one step or the next turn, gets the request that is waiting", async () => {
  const ada = await chat();
  await ada.turn(ada.sends("Again", "Again"));
  await ada.turn(ada.sends("Again"));
  expect(await ada.actions()).toMatchObject([{ status: "awaiting_approval" }]);
});

test("where the policy allows, a model must still ask before it sends the same file again", async () => {
  const ada = await chat({ policy: "allow" });
  const before = fakes.meta.messages.length;
  await ada.turn(ada.sends("Here", "Here"));
  const [first] = await ada.actions();
  expect((await settled(ada, first)).status).toBe("sent");

  await ada.turn(ada.sends("Here it is"));
  const [second] = await ada.actions();
  expect(second.status).toBe("awaiting_approval");
  expect(second.preview.warnings).toEqual([expect.stringContaining("was already sent")]);
  expect(fakes.meta.messages).toHaveLength(before + 1);

  const byProgram = await ada.askToSendPicture({ artifactId: first.preview.files[0].artifactId });
  expect((await settled(ada, byProgram)).status).toBe("sent");
});
