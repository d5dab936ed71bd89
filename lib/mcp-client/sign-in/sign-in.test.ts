import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { authorise, startHostedMcpServer } from "@/test/support/hosted-mcp-server";
import { useTestServer } from "@/test/support/test-server";
import { requireReachable } from "./oauth-fetch";

const server = useTestServer();

async function setUp({ clients, ...settings } = {}) {
  const hosted = await startHostedMcpServer({ clients });
  onTestFinished(hosted.close);
  const name = `notes${randomUUID().slice(0, 8)}`;
  const added = await server.admin.post("/api/admin/mcp-servers", { name, url: hosted.url, ...settings });
  const path = `/api/mcp-sign-ins/${added.id}`;
  const tool = `mcp__${name}__whoami`;

  async function person() {
    const user = await server.admin.addUser();
    const answer = async (account) => authorise((await user.post(path)).url, account);
    return {
      ...user,
      answer,
      signIn: async (account) => user.post("/api/mcp-sign-ins", await answer(account)),
      signOut: () => user.delete(path),
      whoami: async () => (await user.tool(tool, {})).content[0].text,
      state: async () => (await user.get("/api/mcp-sign-ins")).signIns.find((entry) => entry.name === name),
      offered: async () => (await user.get("/api/tools")).tools.find((entry) => entry.name === tool),
    };
  }
  return { hosted, added, person };
}

test("each person signs in for themselves, and nobody sees another's tools or tokens", async () => {
  const { hosted, added, person } = await setUp();
  expect(added).toMatchObject({ needsSignIn: true, health: { ok: true }, tools: [] });
  const [first, second] = [await person(), await person()];
  await first.signIn("account-1");
  expect(await first.state()).toMatchObject({ status: "signed-in", toolCount: 1, problem: null });
  expect([(await second.state()).status, await second.offered()]).toEqual(["signed-out", undefined]);
  await expect(second.whoami()).rejects.toMatchObject({ status: 404 });

  await second.signIn("account-2");
  expect([await first.whoami(), await second.whoami()]).toEqual(["account-1", "account-2"]);
  expect((await first.offered()).description).toContain("account-1");
  expect(JSON.stringify(await server.admin.get("/api/admin/mcp-servers"))).not.toContain("account-");
  const stored = JSON.stringify(await server.services.db.execute("select * from mcp_sign_ins"));
  const tokens = hosted.issued.flatMap(({ access_token, refresh_token }) => [access_token, refresh_token]);
  expect(tokens.map((token) => typeof token === "string" && !stored.includes(token))).toEqual([true, true, true, true]);
});

test("a token is renewed once for all who wait, when it is old or refused, and an outage ends nothing", async () => {
  const { hosted, person } = await setUp();
  const user = await person();
  await user.signIn("account-1");
  server.advanceClock({ minutes: 9.5 });
  expect(await Promise.all([user.whoami(), user.whoami(), user.whoami()])).toEqual(Array(3).fill("account-1"));
  expect(hosted.refreshes).toBe(1);

  await (await hosted.provider.AccessToken.find(hosted.issued.at(-1).access_token)).destroy();
  hosted.isTokenEndpointDown = true;
  await expect(user.whoami()).rejects.toThrow("could not be renewed just now");
  hosted.isTokenEndpointDown = false;
  expect([await user.whoami(), hosted.refreshes]).toEqual(["account-1", 2]);
});

test("signing out revokes the tokens, and a sign-in that was revoked elsewhere says so", async () => {
  const { hosted, person } = await setUp();
  const { AccessToken, RefreshToken } = hosted.provider;
  const user = await person();
  await user.signIn("account-1");
  await user.whoami();
  expect(await user.signOut()).toEqual({ revoked: true });
  const { access_token, refresh_token } = hosted.issued[0];
  expect([await AccessToken.find(access_token), await RefreshToken.find(refresh_token)]).toEqual([
    undefined,
    undefined,
  ]);
  await expect(user.whoami()).rejects.toMatchObject({ status: 404 });

  await user.signIn("account-2");
  const { grantId } = await AccessToken.find(hosted.issued[1].access_token);
  await Promise.all([AccessToken.revokeByGrantId(grantId), RefreshToken.revokeByGrantId(grantId)]);
  await expect(user.whoami()).rejects.toThrow("your sign-in has ended. Sign in again");
  expect((await user.state()).status).toBe("ended");
  await user.signIn("account-3");
  expect(await user.whoami()).toBe("account-3");
});

test("an answer counts once, for the person who began it, from the right issuer, and in time", async () => {
  const { person } = await setUp();
  const [user, other] = [await person(), await person()];
  const finish = (who, answer) => who.post("/api/mcp-sign-ins", answer);
  const answer = await user.answer("account-1");
  await expect(finish(other, answer)).rejects.toMatchObject({ status: 404 });
  await finish(user, answer);
  await expect(finish(user, answer)).rejects.toMatchObject({ status: 404 });

  await expect(user.signIn("")).rejects.toThrow("did not let you in (access_denied)");
  await expect(finish(user, { ...(await user.answer("account-2")), iss: server.url })).rejects.toThrow(/issuer/i);
  const late = await user.answer("account-2");
  server.advanceClock({ minutes: 16 });
  await expect(finish(user, late)).rejects.toThrow("15 minutes");
  expect(await user.whoami()).toBe("account-1");
});

test("a server that registers no clients works with an admin's, and a new address ends all sign-ins", async () => {
  const oauth = { clientId: "vitrine", clientSecret: "made-up: secret" };
  const redirect_uris = [`${server.url}/settings/mcp-sign-ins`];
  const grant_types = ["authorization_code", "refresh_token"];
  const { hosted, added, person } = await setUp({
    clients: [{ client_id: oauth.clientId, client_secret: oauth.clientSecret, redirect_uris, grant_types }],
  });
  const user = await person();
  await expect(user.signIn("account-1")).rejects.toThrow("An admin must enter a client id");
  const changed = await server.admin.patch(`/api/admin/mcp-servers/${added.id}`, { oauth });
  expect(JSON.stringify(changed)).not.toContain("made-up");
  await user.signIn("account-1");
  expect(await user.whoami()).toBe("account-1");

  await server.admin.patch(`/api/admin/mcp-servers/${added.id}`, { url: `${hosted.url}2` });
  expect((await user.state()).status).toBe("signed-out");
  expect(await hosted.provider.RefreshToken.find(hosted.issued[0].refresh_token)).toBeUndefined();
});

test.each([
  ["https://mcp.example/token", true],
  ["https://public.example/token", true],
  ["https://listed.example/token", true],
  ["http://public.example/token", false],
  ["https://inner.example/token", false],
  ["http://127.0.0.1/token", false],
])("a hosted server may have its sign-in at %s: %s", async (url, isAllowed) => {
  const rules = { serverUrl: "https://mcp.example/mcp", allowedPrivateHosts: ["listed.example"] };
  const resolve = async (host) => [{ address: host === "public.example" ? "93.184.216.34" : "10.0.0.5" }];
  const outcome = await requireReachable(new URL(url), rules, resolve).then(
    () => true,
    () => false,
  );
  expect(outcome).toBe(isAllowed);
});
