import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, it } from "vitest";
import { isAddress, standInEnvironment, startWalk } from "../support/api-walk.ts";
import { useTestServer } from "../support/test-server.ts";

const SEED = Number(process.env.ODD_SEED ?? 1);
/** Of the values below, how many each field gets. */
const TRIES = Number(process.env.ODD_TRIES ?? 3);

const standIn = createServer((_request, response) => response.writeHead(404).end()).listen(0, "127.0.0.1");
await once(standIn, "listening");
afterAll(() => standIn.close());
const standInUrl = `http://127.0.0.1:${standIn.address().port}`;
const server = useTestServer(standInEnvironment(standInUrl));

const texts = [
  ...["constructor", "__proto__", "toString", "a\u0000b", "\ud800", "a\udfff", "", " ", "\r\n", "%", "\\", "'\"", "(["],
  ...["‮a", "😀".repeat(40), "İß", "..", "-1", "1e999", "NaN", "9".repeat(30), "{}", "[[]]", "null", "x".repeat(3000)],
];
const dates = [
  ...["0000-01-01T00:00:00Z", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-05:00", "9999-12-31T23:59:59.9999Z"],
  ...["2030-02-30T00:00:00Z", "1969-12-31T23:59:59Z", "0000-01-01", "9999-12-31"],
];
const numbers = [0, -1, 0.5, 2 ** 31, 2 ** 32 + 1, 2 ** 53 - 1, -(2 ** 53) + 1, 1e308, 5e-324];
const ids = ["00000000-0000-0000-0000-000000000000", "FFFFFFFF-FFFF-4FFF-BFFF-FFFFFFFFFFFF"];
const anything = [null, true, 1e308, "\ud800", [], [null], [[]], {}, { "\u0000": "\ud800" }, { constructor: null }];
const inherited = JSON.parse('{"__proto__": {"a": 1}, "toString": 1, "toJSON": 1}');

let state = SEED;
const random = (below) => {
  state = (state * 48_271) % 2_147_483_647;
  return state % below;
};
const some = (values, count) =>
  values
    .map((value) => [random(1e6), value])
    .sort(([a], [b]) => a - b)
    .slice(0, count)
    .map(([, value]) => value);

function oddValuesFor({ name, form }) {
  if (isAddress(name) || form.format === "uri") return some(texts, TRIES).map((text) => `${standInUrl}/${text}`);
  // `true` would revoke the key with which the walk goes on.
  if (/^revoke/.test(name)) return [null, 1e308];
  const type = [form.type].flat()[0];
  const edges = [form.minimum, form.maximum].filter((edge) => edge !== undefined);
  const fitting =
    (form.enum && [...form.enum, "constructor"]) ||
    (form.format?.startsWith("date") && dates) ||
    (form.format === "uuid" && ids) ||
    { string: texts, integer: [...numbers, ...edges], number: [...numbers, ...edges], boolean: [true] }[type];
  return [...some(fitting || [...anything, inherited], TRIES), ...some(anything, 1)];
}

it("no route or tool answers 500 to odd values", { timeout: 400_000 }, async () => {
  const walk = await startWalk(server.admin, standInUrl);
  const failures = [];
  const succeeded = new Set();
  let count = 0;

  async function attempt(operation, request) {
    const { status } = await walk.send(operation, request).catch((error) => ({ status: error.message }));
    const name = `${operation.method} ${operation.path}`;
    count++;
    // A response that breaks off is a 500 that came too late.
    if (status === 500 || typeof status === "string")
      failures.push(`${status}: ${name} ${JSON.stringify(request).slice(0, 300)}`);
    if (status < 300) succeeded.add(name);
    if (status === 429) server.advanceClock({ minutes: 1 });
    return status;
  }

  for (const operation of walk.operations) {
    // A view answers only for its own format.
    let choice = 0;
    while ((await attempt(operation, { choice })) >= 400 && operation.path.includes("artifacts/{")) {
      if (++choice === walk.fileIds.length) break;
    }
    for (const place of walk.placesOf(operation.query).slice(1)) {
      for (const value of oddValuesFor(place))
        await attempt(operation, {
          choice,
          query: place.put(typeof value === "object" ? JSON.stringify(value) : value),
        });
    }
    for (const place of operation.body ? walk.placesOf(operation.body) : []) {
      for (const value of oddValuesFor(place)) {
        const body = place.put(value);
        if (body?.artifactId === walk.fileIds[0] && random(2))
          body.artifactId = walk.fileIds[random(walk.fileIds.length)];
        await attempt(operation, { choice, body: JSON.stringify(body) });
      }
    }
    const inPaths = /\{(?!id\}|\w+Id\})/.test(operation.path) ? ["%00", "%ff", "%ED%A0%80", "constructor", "%2F"] : [];
    for (const inPath of inPaths) await attempt(operation, { choice, inPath });
  }

  expect(failures).toEqual([]);
  // The walk is worth little if its requests are turned away at the door.
  expect((await server.admin.get("/api/me")).role).toBe("admin");
  expect(succeeded.size).toBeGreaterThan(walk.operations.length / 2);
  expect(count).toBeGreaterThan(1000);
});
