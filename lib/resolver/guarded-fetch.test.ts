import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startHttpServer } from "../../test/support/http-server";
import { openRemote } from "./guarded-fetch";

let listed;
let unlisted;
let unlistedRequests = 0;

beforeAll(async () => {
  unlisted = await startHttpServer((_request, response) => response.end(`secret ${++unlistedRequests}`));
  const routes = {
    "/file": (response) => response.end("hello"),
    "/moved": (response) => response.writeHead(302, { location: "/file" }).end(),
    "/away": (response) => response.writeHead(302, { location: unlisted.url }).end(),
    "/to-file": (response) => response.writeHead(302, { location: "file:///made/up" }).end(),
    "/loop": (response) => response.writeHead(302, { location: "/loop" }).end(),
    "/declared": (response) => response.writeHead(200, { "content-length": 101 }).write("x"),
    "/undeclared": (response) => response.write("x".repeat(101)),
    "/cut": (response) => response.writeHead(200, { "content-length": 50 }).write("x", () => response.destroy()),
    "/stalls": (response) => response.write("x"),
    "/missing": (response) => response.writeHead(404).end(),
  };
  listed = await startHttpServer((request, response) => routes[request.url](response));
});
afterAll(() => Promise.all([listed.close(), unlisted.close()]));

async function download(url, options = {}) {
  return text((await openRemote(url, { allowedPrivateHosts: [listed.host], maxBytes: 100, ...options })).body);
}

test("a listed host is read, through redirects", async () => {
  expect(await download(`${listed.url}/moved`)).toBe("hello");
});

test("a private host is never contacted, directly or by a redirect", async () => {
  await expect(download(unlisted.url)).rejects.toMatchObject({ code: "forbidden" });
  await expect(download(`${listed.url}/away`)).rejects.toMatchObject({ code: "forbidden" });
  expect(unlistedRequests).toBe(0);
});

test.each([
  ["/to-file", /http:\/\/ or https/],
  ["/loop", /redirects more than/],
  ["/declared", /larger than the limit/],
  ["/undeclared", /larger than the limit/],
  ["/cut", /cut off/],
  ["/missing", /answered 404/],
])("%s fails clearly", (path, message) => expect(download(listed.url + path)).rejects.toThrow(message));

test("a download that stalls is given up", async () => {
  await expect(download(`${listed.url}/stalls`, { timeoutMs: 200 })).rejects.toThrow("took too long");
});

test("a name is looked up once, and the connection uses that answer", async () => {
  let lookups = 0;
  const lookup = async () => (++lookups === 1 ? [{ address: "127.0.0.1", family: 4 }] : []);
  const url = `${listed.url.replace("127.0.0.1", "localhost")}/file`;
  expect(await download(url, { allowedPrivateHosts: ["localhost"], lookup })).toBe("hello");
  expect(lookups).toBe(1);
});
