import { expect, test } from "vitest";
import { canFetch } from "./can-fetch.ts";

const META = "https://graph.facebook.com/v26.0";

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
  expect(canFetch(service, baseUrl)).toBe(expected);
});
