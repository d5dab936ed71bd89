import { beforeEach, expect, test } from "vitest";
import { PASSWORD, signIn } from "../support/api-client.ts";
import { useTestServer } from "../support/test-server.ts";

const server = useTestServer();
let ada;
let laptop;
let phone;
beforeEach(async () => {
  ada = await server.admin.addUser();
  [laptop, phone] = [await signIn(server.url, ada.email), await signIn(server.url, ada.email)];
});
const statusesOf = (...clients) => Promise.all(clients.map(async (client) => (await client.request("/api/me")).status));

test("signing out ends every copy of the cookie, which cannot renew itself or make a key", async () => {
  const csrf = await laptop.request("/api/auth/csrf");
  const cookie = [laptop.cookie, ...csrf.headers.getSetCookie().map((line) => line.split(";")[0])].join("; ");
  const body = new URLSearchParams(await csrf.json());
  await laptop.request("/api/auth/signout", { method: "POST", headers: { cookie }, body, redirect: "manual" });

  expect(await statusesOf(laptop, phone)).toEqual([401, 200]);
  const renewal = await laptop.request("/api/auth/session");
  expect(await renewal.json()).toBeNull();
  expect(renewal.headers.getSetCookie().join()).not.toMatch(/session-token=[^;]/);
  await expect(laptop.post("/api/keys", { name: "kept" })).rejects.toMatchObject({ status: 401 });
});

test("sessions are listed, and ended one by one or all but the present one", async () => {
  const tablet = await signIn(server.url, ada.email);
  const { sessions } = await phone.get("/api/me/sessions");
  expect(sessions).toMatchObject(Array(3).fill({ userAgent: "node", address: "127.0.0.1" }));
  await laptop.delete(`/api/me/sessions/${sessions.find(({ isCurrent }) => isCurrent).id}`);
  expect(await statusesOf(laptop, phone, tablet)).toEqual([200, 401, 200]);
  expect(await laptop.delete("/api/me/sessions")).toEqual({ ended: 1 });
  expect(await statusesOf(laptop, tablet, ada)).toEqual([200, 401, 200]);
});

test("a session ends after its time, however often it renewed its cookie", async () => {
  await server.services.db.execute(`update sessions set expires_at = now() where user_id = '${ada.id}'`);
  expect([await statusesOf(laptop), (await ada.get("/api/me/sessions")).sessions]).toEqual([[401], []]);
});

test.each([
  [false, 200],
  [true, 401],
])("a change of password with revokeKeys %s leaves keys answering %i", async (revokeKeys, status) => {
  await laptop.post("/api/me/password", { currentPassword: PASSWORD, newPassword: "a new password", revokeKeys });
  expect(await statusesOf(laptop, phone, ada)).toEqual([401, 401, status]);
});
