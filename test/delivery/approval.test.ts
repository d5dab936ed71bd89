import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { actions } from "@/db/schema/actions";
import { PHONE, settled } from "../support/channels/sender.ts";
import { useChannels } from "../support/channels/use-channels.ts";

const { server, fakes, person } = useChannels();
const SEND = "whatsapp_business__send_image";
const sentWith = (caption) => fakes.meta.messages.filter((message) => message.caption === caption);

test("a call answers 202, and the service hears nothing until someone approves", async () => {
  const ada = await person("whatsapp_business");
  const calls = fakes.meta.calls().length;
  const logo = await ada.uploadPicture();
  const response = await ada.request(`/api/tools/${SEND}`, { json: { to: PHONE, artifactId: logo.id, caption: "Hi" } });
  const { action } = await response.json();
  expect([response.status, action.status]).toEqual([202, "awaiting_approval"]);
  expect((await ada.get("/api/actions?status=awaiting_approval")).actions).toMatchObject([
    {
      id: action.id,
      canApprove: true,
      preview: {
        fields: [{ value: "Acme (1001)" }, { value: PHONE }],
        texts: [{ value: "Hi" }],
        files: [{ fileName: "logo.png", sha256: logo.sha256 }],
      },
    },
  ]);
  expect(await ada.post(`/api/actions/${action.id}/reject`)).toMatchObject({
    status: "rejected",
    decidedBy: ada.email,
  });
  await expect(ada.approve(action)).rejects.toMatchObject({ status: 409 });
  expect(fakes.meta.calls()).toHaveLength(calls);
});

test("the approver's correction goes out, once it fits and the digest is the one reviewed", async () => {
  const ada = await person("whatsapp_business");
  const action = await ada.read(await ada.askToSendPicture({ caption: "Helo" }));
  await expect(ada.approve(action, { texts: { to: "+1999" } })).rejects.toThrow(/400.*cannot be corrected/);
  await expect(ada.approve(action, { texts: { caption: "x".repeat(1025) } })).rejects.toThrow(/400.*Shorten/);
  await expect(ada.approve(action, { digest: "another" })).rejects.toMatchObject({ status: 409 });
  const sent = await ada.approved(action, { texts: { caption: "Hello" }, digest: action.digest });
  expect(sent.digest).not.toBe(action.digest);
  expect([sentWith("Helo").length, sentWith("Hello").length]).toEqual([0, 1]);
});

test("a key without the approve scope can neither approve nor do away with approval", async () => {
  const ada = await person("whatsapp_business");
  const action = await ada.askToSendPicture();
  const key = await ada.withScopes("read", "write", "tools");
  await expect(key.post(`/api/actions/${action.id}/approve`)).rejects.toMatchObject({ status: 403 });
  await expect(key.patch(`/api/connections/${ada.connection.id}`, { policy: "allow" })).rejects.toThrow(/"approve"/);
  expect((await key.get("/api/tools")).tools.filter(({ name }) => /approv/.test(name))).toEqual([]);

  const approver = await ada.withScopes("approve");
  await approver.request(`/api/actions/${action.id}/approve`, { method: "POST" });
  expect((await settled(approver, action)).status).toBe("sent");
});

test("a second pair of eyes sees the file without access to it, and a stranger sees nothing", async () => {
  const [grace, eve] = [await person(), await person()];
  const ada = await person("whatsapp_business", { requireOtherApprover: true });
  await expect(ada.askToSendPicture()).rejects.toThrow(/409.*Add an approver/);
  await ada.patch(`/api/connections/${ada.connection.id}`, { approvers: [ada.email, grace.email] });
  const action = await ada.read(await ada.askToSendPicture());

  await expect(ada.approve(action)).rejects.toMatchObject({ status: 403 });
  for (const path of ["", "/files/0"]) expect((await eve.request(`/api/actions/${action.id}${path}`)).status).toBe(404);
  await expect(eve.approve(action)).rejects.toMatchObject({ status: 404 });
  await expect(grace.download(action.preview.files[0].artifactId)).rejects.toMatchObject({ status: 404 });
  expect((await grace.request(`/api/actions/${action.id}/files/0`)).status).toBe(200);
  expect(await grace.approved(action)).toMatchObject({ status: "sent", decidedBy: grace.email });
});

test("what is waiting passes to a connection's new approvers", async () => {
  const [ada, grace] = [await person("whatsapp_business"), await person()];
  const action = await ada.askToSendPicture();
  await ada.patch(`/api/connections/${ada.connection.id}`, { approvers: [grace.email] });
  await expect(ada.approve(action)).rejects.toMatchObject({ status: 403 });
  expect((await grace.approved(action)).status).toBe("sent");
});

const change = (json) => (ada) => ada.patch(`/api/connections/${ada.connection.id}`, json);

test.each([
  ["the grant is taken back", change({ grants: [] }), /no longer use/],
  ["the policy turns to deny", change({ toolPolicies: { [SEND]: "deny" } }), /do not allow/],
  ["the recipient leaves the list", change({ allowedRecipients: ["+44*"] }), /not among/],
  ["the connection names another account", change({ settings: { phoneNumberId: "7" } }), /another account/],
  [
    "the file is deleted",
    (_, bob, { preview }) => bob.delete(`/api/artifacts/${preview.files[0].artifactId}`),
    /deleted/,
  ],
  [
    "the sender is disabled",
    (_, bob) => server.admin.patch(`/api/admin/users/${bob.id}`, { disabled: true }),
    /disabled/,
  ],
])("nothing goes out if meanwhile %s", async (caption, meanwhile, reason) => {
  const bob = await person();
  const ada = await person("whatsapp_business", { grants: [{ email: bob.email }] });
  const action = await bob.read(await bob.askToSendPicture({ caption }));
  await meanwhile(ada, bob, action);
  const ended = await ada.approved(action);
  expect([ended.status, ended.error.message]).toEqual(["denied", expect.stringMatching(reason)]);
  expect(sentWith(caption)).toEqual([]);
});

test("a grant that is taken back during the upload still stops the message", async () => {
  const bob = await person();
  const ada = await person("whatsapp_business", { grants: [{ email: bob.email }] });
  const action = await bob.askToSendPicture({ caption: "Late" });
  const uploaded = fakes.meta.hangAfterNext(/media/);
  await ada.approve(action);
  const answer = await uploaded;
  await change({ grants: [] })(ada);
  answer();
  expect([(await settled(ada, action)).status, sentWith("Late")]).toEqual(["denied", []]);
});

test("arguments that differ from the approved ones are not sent", async () => {
  const ada = await person("whatsapp_business", { policy: "allow", maxPerHour: 1 });
  await settled(ada, await ada.askToSendPicture());
  const held = await ada.askToSendPicture({ caption: "Changed" });
  await expect.poll(async () => (await ada.read(held)).progress?.message, { timeout: 10_000 }).toMatch(/limit/);
  const change = { args: { details: { to: "+1999" } }, dueAt: new Date(0) };
  await server.services.db.update(actions).set(change).where(eq(actions.id, held.id));
  await server.services.jobs.send("actions", { id: held.id });
  expect((await settled(ada, held)).error.message).toMatch(/no longer what was approved/);
});

test("an approval given long after the first link would have expired still works; after a day it does not", async () => {
  const ada = await person("facebook");
  const logo = await ada.uploadPicture();
  const ask = () => ada.ask("facebook__publish_photo", { message: "Late", imageUrl: logo.publicUrl });
  const [first, second] = [await ask(), await ask()];
  server.advanceClock({ minutes: 180 });
  expect((await fetch(logo.publicUrl)).status).toBe(401);
  expect((await ada.approved(first)).status).toBe("sent");

  server.advanceClock({ minutes: 16 });
  expect((await fetch(fakes.meta.facebookPosts.at(-1).url)).status).toBe(401);
  server.advanceClock({ days: 1 });
  await expect(ada.approve(second)).rejects.toMatchObject({ status: 410 });
  expect((await ada.read(second)).status).toBe("expired");
});
