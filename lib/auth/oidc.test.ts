import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { signInThroughOidc, startOidcProvider } from "@/test/support/oidc-provider";
import { addPerson } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";

const provider = await startOidcProvider();
afterAll(() => provider.close());

function useSignIn(settings) {
  const server = useTestServer({ ...provider.env, ...settings });
  beforeAll(() => provider.admit(server.url));
  function signInAs(claims, subject = randomUUID()) {
    provider.claims[subject] = claims;
    return signInThroughOidc(server.url, subject);
  }
  return { server, signInAs };
}
const verified = (email) => ({ email, email_verified: true });

describe("by default", () => {
  const { server, signInAs } = useSignIn();

  async function expectRefusal(signingIn, reason) {
    const session = await signingIn;
    expect([session.page, (await session.request("/api/me")).status]).toEqual(["/login?error=AccessDenied", 401]);
    const { events } = await server.admin.get("/api/admin/audit?limit=1");
    expect(events).toMatchObject([
      { action: "user.sign_in_failed", details: { reason: expect.stringMatching(reason) } },
    ]);
  }

  test("a verified address opens its account, and the subject does from then on", async () => {
    const ada = await addPerson(server);
    const session = await signInAs(verified(ada.email.toUpperCase()), "ada");
    expect([session.page, (await session.get("/api/me")).id]).toEqual(["/library", ada.id]);
    expect((await (await signInAs(verified("renamed@example.test"), "ada")).get("/api/me")).id).toBe(ada.id);
    await expectRefusal(signInAs(verified(ada.email)), /another identity/);
  });

  test("an invitation makes the account, with its role and no password", async () => {
    await server.admin.post("/api/admin/invitations", { email: "lin@example.test", role: "admin" });
    const lin = await signInAs(verified("lin@example.test"));
    expect(await lin.get("/api/me")).toMatchObject({ role: "admin", hasPassword: false });
    expect((await lin.get("/api/admin/invitations")).invitations).toEqual([]);
  });

  test("a stranger, an unverified or missing address and a disabled account are refused", async () => {
    const [ada, disabled] = [await addPerson(server), await addPerson(server, { disabledAt: new Date() })];
    await expectRefusal(signInAs(verified("stranger@example.test")), /no account or invitation/);
    await expectRefusal(signInAs({ email: ada.email }), /Oidc__TrustEmails/);
    await expectRefusal(signInAs({ email: ada.email, email_verified: false }), /Oidc__TrustEmails/);
    await expectRefusal(signInAs({}), /no email/);
    await expectRefusal(signInAs(verified(disabled.email)), /disabled/);
  });

  test("declining at the provider leads back to the sign-in page", async () => {
    const session = await signInAs({}, "");
    expect([session.page, (await session.request("/api/me")).status]).toEqual([
      expect.stringMatching(/^\/login\?/),
      401,
    ]);
  });
});

describe("with Oidc__AllowSignUp and Oidc__TrustEmails", () => {
  const { signInAs } = useSignIn({ Oidc__AllowSignUp: "true", Oidc__TrustEmails: "true" });

  test("anyone with an address gets an account", async () => {
    const session = await signInAs({ email: "new@example.test" });
    expect(await session.get("/api/me")).toMatchObject({ email: "new@example.test", role: "user" });
  });

  test("an address that the provider marks as unverified, as Authentik does all, is trusted", async () => {
    const session = await signInAs({ email: "staff@example.test", email_verified: false });
    expect(await session.get("/api/me")).toMatchObject({ email: "staff@example.test" });
  });
});
