import { expect, test } from "vitest";
import { requireReachable } from "./require-reachable.ts";

const META = "https://graph.facebook.com/v26.0";

const check = (meta, baseUrl, byLink) => () =>
  requireReachable(baseUrl, { label: "Facebook", address: meta, rules: { byLink } });

test.each([
  [META, "https://files.example.com", true],
  [META, "http://127.0.0.1:3000", false],
  [META, "http://localhost:3000", false],
  [META, "http://[::1]:3000", false],
  [META, "http://192.168.1.20", false],
  [META, "http://vitrine:3000", false],
  [META, "https://vitrine.internal", false],
  ["http://127.0.0.1:4000", "http://localhost:3000", true],
  ["http://proxy.internal", "http://localhost:3000", false],
  ["http://proxy.internal", "http://10.0.0.5", true],
])("%s can fetch from %s: %s", (service, baseUrl, expected) => {
  if (expected) expect(check(service, baseUrl, "service")).not.toThrow();
  else expect(check(service, baseUrl, "service")).toThrow(/Facebook fetches the file.*Artifacts__PublicBaseUrl/);
});

test("a share link needs a public address too, but an upload does not", () => {
  expect(check(META, "http://localhost:3000", "reader")).toThrow(/Whoever opens the link/);
  expect(check(META, "http://localhost:3000", undefined)).not.toThrow();
});
