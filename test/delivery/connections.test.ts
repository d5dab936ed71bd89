import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { connections } from "@/db/schema/delivery";
import { encryptSecret } from "@/lib/platform/secrets";
import { PHONE, settled } from "../support/channels/sender.ts";
import { useChannels } from "../support/channels/use-channels.ts";

const { server, fakes, person } = useChannels();
const deliveryToolsOf = async (client) =>
  (await client.get("/api/tools")).tools.map(({ name }) => name).filter((name) => name.includes("__"));

test.each([
  ["whatsapp_business", "Acme Support, +1 555 0100"],
  ["facebook", "Acme Page"],
  ["instagram", "@acme"],
  ["x_twitter", "@acme"],
  ["pipedream", "proj_test, development"],
])("a %s connection is tested without sending, and its secrets are never seen again", async (service, accountName) => {
  const ada = await person(service);
  expect(await ada.post(`/api/connections/${ada.connection.id}/test`)).toEqual({ accountName });
  const stored = await server.services.db.execute(sql`select * from connections, audit_events`);
  const seen = JSON.stringify([ada.connection, await ada.get("/api/connections"), await ada.get("/api/tools"), stored]);
  expect(ada.connection.manage.secrets).not.toEqual([]);
  for (const name of ada.connection.manage.secrets) expect(seen).not.toContain(fakes.settings[service][name]);
});

test("a token that the service repeats in its error is hidden, and can be replaced alone", async () => {
  const ada = await person("whatsapp_business", { settings: { accessToken: "EAAwrongToken", phoneNumberId: "1001" } });
  const path = `/api/connections/${ada.connection.id}`;
  await expect(ada.post(`${path}/test`)).rejects.toThrow(/502.*Replace it.*token \[hidden\]/);
  const { error } = await ada.approved(await ada.askToSendPicture());
  expect(error).toEqual({ code: "bad_credentials", message: expect.stringContaining("[hidden]") });

  const waiting = await ada.askToSendPicture();
  await ada.patch(path, { settings: { accessToken: fakes.settings.facebook.accessToken } });
  expect((await ada.approved(waiting)).status).toBe("sent");
});

test.each([
  [{ settings: { accessToken: "a" } }, /pageId/],
  [{ settings: { accessToken: "a", pageId: "https://facebook.com/acme" } }, /the id alone/],
  [{ approvers: ["nobody@example.test"] }, /no account here/],
  [{ toolPolicies: { x_twitter__post_tweet: "allow" } }, /no tool/],
])("a connection with %j is refused, and nothing is stored", async (fields, reason) => {
  const ada = await person();
  await expect(ada.connect("facebook", fields)).rejects.toThrow(reason);
  expect((await ada.get("/api/connections")).connections).toEqual([]);
});

test("credentials whose encryption key is lost can be entered again", async () => {
  const ada = await person("facebook");
  const { id } = ada.connection;
  const encryptedSettings = encryptSecret({ encryptionKeys: ["a key that is lost"] }, "{}");
  await server.services.db.update(connections).set({ encryptedSettings }).where(eq(connections.id, id));
  expect((await ada.get("/api/connections")).connections).toMatchObject([{ id, manage: { secrets: [] } }]);
  await expect(ada.post(`/api/connections/${id}/test`)).rejects.toThrow(/cannot be decrypted/);

  await ada.patch(`/api/connections/${id}`, { settings: fakes.settings.facebook });
  expect(await ada.post(`/api/connections/${id}/test`)).toEqual({ accountName: "Acme Page" });
});

test("tools are offered by grant, to people and to a project's editors", async () => {
  const [ada, bob, editor, viewer] = [await person("facebook"), await person(), await person(), await person()];
  const project = await ada.post("/api/projects", { name: "Launch" });
  await ada.post(`/api/projects/${project.id}/members`, { email: editor.email, role: "editor" });
  await ada.post(`/api/projects/${project.id}/members`, { email: viewer.email, role: "viewer" });
  const path = `/api/connections/${ada.connection.id}`;
  await ada.patch(path, {
    grants: [{ email: bob.email, tools: ["facebook__publish_photo"] }, { projectId: project.id }],
  });

  expect(await deliveryToolsOf(bob)).toEqual(["facebook__publish_photo"]);
  expect(await deliveryToolsOf(editor)).toEqual(["facebook__publish_photo", "facebook__publish_video"]);
  expect([await deliveryToolsOf(viewer), await deliveryToolsOf(server.admin)]).toEqual([[], []]);
  expect((await bob.get(path)).manage).toBeUndefined();
  await expect(bob.patch(path, { policy: "allow" })).rejects.toMatchObject({ status: 403 });
  await expect(viewer.get(path)).rejects.toMatchObject({ status: 404 });

  await viewer.connect("facebook");
  const post = (client, artifactId) => client.ask("facebook__publish_photo", { message: "Hi", artifactId });
  const { id } = await ada.uploadPicture({ projectId: project.id });
  await expect(post(bob, id)).rejects.toMatchObject({ status: 404 });
  await expect(post(viewer, id)).rejects.toMatchObject({ status: 403 });
  expect((await ada.approved(await post(editor, id))).status).toBe("sent");
});

test("with two connections, the call must name one", async () => {
  const ada = await person("whatsapp_business");
  const second = await ada.connect("whatsapp_business", { name: "Sales" });
  await expect(ada.askToSendPicture()).rejects.toThrow(`${second.id} (Sales)`);
  const { form } = (await ada.get("/api/tools")).tools.find(({ name }) => name.startsWith("whatsapp_business__"));
  expect(form.fields.connectionId).toMatchObject({ required: true, options: { [second.id]: "Sales" } });
  const action = await ada.read(await ada.askToSendPicture({ connectionId: second.id }));
  expect(action.preview.fields[0].value).toBe("Sales (1001)");
});

test("the policy allows, or denies and says so in the ledger", async () => {
  const ada = await person("whatsapp_business", {
    policy: "allow",
    toolPolicies: { whatsapp_business__send_audio: "deny" },
    allowedRecipients: ["+1 (415) 555-0123"],
  });
  expect(await settled(ada, await ada.askToSendPicture())).toMatchObject({ status: "sent", decidedBy: null });
  await expect(ada.askToSendPicture({ to: "+14155550999" })).rejects.toThrow(/403.*not among/);
  await expect(ada.ask("whatsapp_business__send_audio", { to: PHONE })).rejects.toThrow(/403.*do not allow/);
  expect((await ada.get("/api/deliveries")).deliveries.map(({ status }) => status)).toEqual([
    "denied",
    "denied",
    "sent",
  ]);
});

test("removing a connection denies what waits, and the ledger keeps what was sent", async () => {
  const ada = await person("whatsapp_business");
  await ada.approved(await ada.askToSendPicture());
  await ada.askToSendPicture();
  await ada.delete(`/api/connections/${ada.connection.id}`);
  expect(await deliveryToolsOf(ada)).toEqual([]);
  expect((await ada.get("/api/deliveries")).deliveries).toMatchObject([
    { status: "denied" },
    { status: "sent", connectionName: "Acme" },
  ]);
});
