import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startHttpServer } from "../../test/support/http-server";
import { openRemote } from "./guarded-fetch";

let listed;
const insideUrl = () => `${listed.url.replace("127.0.0.1", "inside.test")}/file`;

beforeAll(async () => {
  const routes = {
    "/file": (response) => response.end("hello"),
    "/moved": (response) => response.writeHead(302, { location: "/file" }).end(),
    "/away": (response) => response.writeHead(302, { location: insideUrl() }).end(),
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
afterAll(() => listed.close());

async function download(url, options = {}) {
  return text((await openRemote(url, { allowedPrivateHosts: [listed.host], maxBytes: 100, ...options })).body);
}

test("a listed host is read, through redirects", async () => {
  expect(await download(`${listed.url}/moved`)).toBe("hello");
});

test("a host that resolves to a private address is refused, directly or after a redirect", async () => {
  const lookup = async () => [{ address: "127.0.0.1", family: 4 }];
  await expect(download(insideUrl(), { lookup })).rejects.toMatchObject({ code: "forbidden" });
  await expect(download(`${listed.url}/away`, { lookup })).rejects.toMatchObject({ code: "forbidden" });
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
