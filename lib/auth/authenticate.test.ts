import { describe, expect, it } from "vitest";
import { apiClient, PASSWORD, signIn } from "@/test/support/api-client";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();

describe("the set-up link", () => {
  const empty = useTestServer({ Bootstrap__AdminEmail: "", Bootstrap__AdminPassword: "", Bootstrap__ApiKey: "" });

  it("makes one admin, once", async () => {
    const token = new URL(empty.setupLink).searchParams.get("token");
    const claim = (email, token) =>
      empty.anonymous.request("/api/setup", { json: { token, email, password: PASSWORD } });
    expect((await claim("guess@example.test", "guess")).status).toBe(401);
    const emails = ["a@example.test", "b@example.test"];
    const statuses = (await Promise.all(emails.map((email) => claim(email, token)))).map(({ status }) => status);
    expect(statuses.toSorted()).toEqual([201, 401]);
    const admin = await signIn(empty.url, emails[statuses.indexOf(201)].toUpperCase());
    expect((await admin.get("/api/me")).role).toBe("admin");
  });
});

describe("a password", () => {
  it("is stored under a memory-hard hash", async () => {
    const rows = await server.services.db.execute("select password_hash from users");
    expect(rows[0].password_hash).toMatch(/argon2|scrypt/);
  });

  it("is throttled after ten wrong tries, also when the next is right, until the window ends", async () => {
    const { email } = await server.admin.addUser();
    for (let attempt = 0; attempt < 10; attempt++)
      expect((await signIn(server.url, email, "wrong")).cookie).not.toContain("session-token");
    const { response, cookie } = await signIn(server.url, email);
    expect([response.status, Number(response.headers.get("retry-after")) > 0]).toEqual([429, true]);
    expect(cookie).not.toContain("session-token");
    server.advanceClock({ minutes: 16 });
    expect((await (await signIn(server.url, email)).get("/api/me")).email).toBe(email);
  });
});

describe("a session", () => {
  it("cannot be written with from another site", async () => {
    const session = await signIn(server.url, (await server.admin.addUser()).email);
    const write = async (headers) => (await session.request("/api/conversations", { json: {}, headers })).status;
    expect(session.response.headers.getSetCookie().find((line) => line.includes("session-token"))).toMatch(
      /HttpOnly; SameSite=Lax/,
    );
    expect(await write({ "sec-fetch-site": "same-origin" })).toBe(201);
    expect(await write({ origin: server.url })).toBe(201);
    for (const site of ["cross-site", "same-site"]) expect(await write({ "sec-fetch-site": site })).toBe(403);
    for (const origin of ["https://other.example", "null"]) expect(await write({ origin })).toBe(403);
  });
});

describe("an API key", () => {
  it("is stored hashed, and ends when it is revoked", async () => {
    const { id, key } = await server.admin.post("/api/keys", { name: "script" });
    const client = apiClient(server.url, key);
    expect((await client.get("/api/me")).role).toBe("admin");
    expect(
      JSON.stringify([await server.services.db.execute("select * from api_keys"), await client.get("/api/keys")]),
    ).not.toContain(key);
    await server.admin.delete(`/api/keys/${id}`);
    await expect(client.get("/api/me")).rejects.toMatchObject({ status: 401, code: "unauthenticated" });
  });

  it("has neither `approve` nor `admin` unless asked, and cannot make a stronger key", async () => {
    const { scopes, key } = await server.admin.post("/api/keys", { name: "script" });
    expect(scopes).toEqual(["read", "write", "tools"]);
    await expect(apiClient(server.url, key).withScopes("approve")).rejects.toMatchObject({ status: 403 });
    await expect((await server.admin.addUser()).withScopes("admin")).rejects.toMatchObject({ status: 403 });
  });
});
