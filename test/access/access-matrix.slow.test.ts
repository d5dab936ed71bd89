import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openTask } from "@/lib/agents/task-credential";
import { holdTask } from "@/lib/agents/task-lease";
import { routes } from "@/lib/api/routes";
import { createApiKey } from "@/lib/auth/api-keys";
import { principalOf } from "@/lib/auth/principal";
import { scopes } from "@/lib/contract/account";
import { channels } from "@/lib/delivery/channels/channels";
import { ownTools } from "@/lib/mcp-server/own-tools";
import { builtInTools } from "@/lib/tools/registry";
import { startScriptedModel } from "../../e2e/support/scripted-model.ts";
import { apiClient } from "../support/api-client.ts";
import { picture } from "../support/channels/media.ts";
import { useChannels } from "../support/channels/use-channels.ts";
import { startFakeVeo } from "../support/fake-veo.ts";
import { startHttpServer } from "../support/http-server.ts";
import { startFileTools } from "../support/mcp-servers.ts";
import { addPerson } from "../support/people.ts";
import { bareEnvironment, hasSandbox } from "../support/sandbox.ts";
import { startSdkAgent } from "../support/sdk-agent.ts";
import { adminRule, routeRules } from "./route-rules.ts";
import { everyone } from "./rule.ts";
import { createScene, SECRET } from "./scene.ts";
import { toolRules } from "./tool-rules.ts";

function complete({ start, status }) {
  start();
  status("completed", "Done.");
}
const [site, python, model, veo, files, helper] = await Promise.all([
  startHttpServer((_, response) => response.end("A page")),
  bareEnvironment(),
  startScriptedModel(),
  startFakeVeo(),
  startFileTools(),
  startSdkAgent({ script: complete }),
]);
const { server, fakes } = useChannels({ ...model.env, ...python.env, Artifacts__AllowedPrivateHosts: site.host });
afterAll(() =>
  Promise.all([site.close(), python.remove(), model.mock.stop(), veo.close(), files.close(), helper.close()]),
);

/** Each scope alone shows what it opens, and all but it shows what needs it. */
const keyScopes = scopes.flatMap((scope) => [[scope], scopes.filter((other) => other !== scope)]);
const people = {};
let agent;
/** Every success that a route gives here must be one that the document lists for it. */
let openApi;

beforeAll(async () => {
  openApi = await server.anonymous.get("/api/openapi.json");
  for (const name of everyone.may) {
    const person = await addPerson(server, { role: name === "admin" ? "admin" : "user" });
    const withKey = (held) => createApiKey(server.services.db, { userId: person.id, name: "test", scopes: held });
    people[name] = { ...person, keys: await Promise.all(keyScopes.map(withKey)) };
    fakes.pipedream.linkAccount(person.id, "gmail");
  }
  model.draws(await picture().png().toBuffer());
  model.mock.onSpeech("Welcome", { audio: btoa("ID3 a recording") });
  const voice = { provider: "openai-compatible", model: "reader", baseUrl: model.env.OPENAI_BASE_URL };
  await server.admin.post("/api/admin/models", { ...voice, capabilities: ["audio_generation"] });
  model.mock.onTranscription({ transcription: { text: "Welcome" } });
  await server.admin.post("/api/admin/models", { ...voice, model: "listener", capabilities: ["transcription"] });
  await server.admin.post("/api/admin/models", veo.model);
  agent = await server.admin.post("/api/admin/agents", { name: "helper", url: helper.url });
  await server.admin.post("/api/admin/mcp-servers", { name: "files", url: files.url, headers: files.headers });
});

const hasScopes = (held, needed) => needed.every((choices) => [choices].flat().some((scope) => held.includes(scope)));
const tokenOf = async (share) => (await share).url.split("/").pop();

/** Every caller, with the status that the rule promises them. `credential` gives their `key`, or their link's `token`. */
function callersOf(rule) {
  const { may = [], sees = [], others = 404, link } = rule;
  const caller = (name, status, credential, person = people.owner) => ({
    name,
    person,
    credential,
    expected: rule.status ?? status,
  });
  const statusOf = (name) => (may.includes(name) ? 200 : sees.includes(name) ? 403 : others);
  const holder = people[may[0]] ?? people.owner;
  const keyStatus = (held) => (rule.scopes ? (hasScopes(held, rule.scopes) ? 200 : 403) : others);
  return [
    caller("no credential", 401, () => ({})),
    caller("unknown key", 401, () => ({ key: "vk_unknown" })),
    caller("share link as a key", 401, async (scene) => ({ key: await tokenOf(scene.share(link)) })),
    caller("link to another file", 401, async (scene) => ({ token: await tokenOf(scene.share("mp3")) })),
    caller("share link", link ? 200 : 401, async (scene) => ({ token: await tokenOf(scene.share(link)) })),
    caller("agent", may.includes("agent") ? 200 : 401, (_scene, taskToken) => ({ key: taskToken })),
    ...Object.entries(people).map(([name, person]) => caller(name, statusOf(name), () => person, person)),
    ...holder.keys.map((key) => caller(`key with ${key.scopes}`, keyStatus(key.scopes), () => key, holder)),
    // Where the token names the file, a link to another file opens that one.
  ].filter(({ name }) => !(link && may.length === 0 && name === "link to another file"));
}

async function ask(route, rule, scene, { person, credential }, taskToken) {
  const { key, token } = await credential(scene, taskToken);
  const request = await rule.call(scene, { ...person, token }, route.method);
  const { id, params, query, path = route.path, listed, ...init } = request;
  const filled = path.replace(/\{\w+\}/, id).replace(/\{(\w+)\}/g, (_, name) => params[name]);
  const search = new URLSearchParams({ ...query, ...(token && { token }) });
  const response = await apiClient(server.url, key).request(`${filled}?${search}`, { ...init, method: route.method });
  const answer = { status: response.status, text: await response.text() };
  const described = openApi.paths[route.path]?.[route.method.toLowerCase()];
  if (described && answer.status < 400) expect(Object.keys(described.responses)).toContain(String(answer.status));
  const status = rule.outcome?.(answer, request) ?? answer.status;
  const isHidden = answer.status >= 400 && answer.status !== 403;
  if (isHidden) expect(answer.text).not.toContain(SECRET);
  return { ...answer, status: status < 300 && !rule.status ? 200 : status };
}

async function check(route, rule) {
  let scene = createScene({ server, fakes, people, siteUrl: site.url });
  const task = {
    agent,
    principal: principalOf(people.owner),
    inputIds: [],
    conversationId: await scene.conversation(),
  };
  const wrong = [];
  const { task: opened, token: taskToken } = await openTask(server.services, task);
  await holdTask(server.services, opened, {}, async () => {
    for (const caller of callersOf(rule)) {
      const { status, text } = await ask(route, rule, scene, caller, taskToken);
      if (status !== caller.expected)
        wrong.push(`${caller.name}: ${status} for ${caller.expected} ${text.slice(0, 160)}`);
      if (rule.spends && status === 200) scene = createScene({ server, fakes, people, siteUrl: site.url });
    }
  });
  expect(wrong).toEqual([]);
}

const nameOf = ({ method, path }) => `${method} ${path}`;
const isForAdmins = ({ path }) => path.startsWith("/api/admin/");
const variantsOf = (name, entry) =>
  entry.call ? [[name, entry]] : Object.entries(entry).map(([variant, rule]) => [`${name}, ${variant}`, rule]);

describe("routes", () => {
  test("each has a rule in route-rules.ts", () => {
    const ruled = routes.filter((route) => !isForAdmins(route));
    expect(Object.keys(routeRules).sort()).toEqual(ruled.map(nameOf).sort());
  });

  for (const route of routes) {
    const entry = isForAdmins(route) ? adminRule : (routeRules[nameOf(route)] ?? {});
    for (const [name, rule] of variantsOf(nameOf(route), entry)) test(name, () => check(route, rule));
  }
});

describe("tools", () => {
  test("each has a rule in tool-rules.ts", () => {
    const delivering = Object.values(channels).flatMap(({ tools, lookups = [] }) => [...tools, ...lookups]);
    const names = [...builtInTools, ...ownTools, ...delivering].map(({ name }) => name);
    expect(names.filter((name) => !toolRules[name])).toEqual([]);
  });

  for (const [tool, entry] of Object.entries(toolRules)) {
    const testIfOffered = test.skipIf(tool === "run_python" && !hasSandbox);
    for (const [name, ruleFor] of variantsOf(tool, entry))
      testIfOffered(name, () => check({ method: "POST" }, ruleFor(tool)));
  }
});
