import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { useTestServer } from "@/test/support/test-server";
import { requireArtifactByToken } from "./link-access";
import { signLinkToken } from "./link-token";

const server = useTestServer();

it("links that are checked together each get their own file and their own signer's rights", async () => {
  const { admin, services } = server;
  const [owner, stranger, disabled] = await Promise.all([admin.addUser(), admin.addUser(), admin.addUser()]);
  const [a, b, binned] = await Promise.all(["a", "b", "binned"].map((name) => owner.upload(name, name)));
  const left = await disabled.upload("left", "left");
  await owner.delete(`/api/artifacts/${binned.id}`);
  await admin.patch(`/api/admin/users/${disabled.id}`, { disabled: true });

  const cases = [
    [owner, a, "a"],
    [stranger, a, "not_found"],
    [owner, b, "b"],
    [owner, a, "a"],
    [owner, binned, "not_found"],
    [owner, left, "not_found"],
    [owner, { id: randomUUID() }, "not_found"],
    [disabled, left, "not_found"],
  ];
  const outcomes = cases.map(([signer, file]) => {
    const claims = { artifactId: file.id, signerId: signer.id, purpose: "chat", expiresAtSeconds: 2 ** 40 };
    return requireArtifactByToken(services, signLinkToken(services.secrets.signingKeys, claims)).then(
      ({ fileName }) => fileName,
      ({ code }) => code,
    );
  });
  expect(await Promise.all(outcomes)).toEqual(cases.map(([, , outcome]) => outcome));
});
