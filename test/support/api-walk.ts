import { readFile } from "node:fs/promises";
import { PASSWORD } from "./api-client.ts";
import { picture } from "./channels/media.ts";
import { makeIfc } from "./make-ifc.ts";
import { documentParts, makeZip, paragraph } from "./make-office.ts";
import { makePdf } from "./make-pdf.ts";
import { meshFixture } from "./mesh-fixtures.ts";

// Builds requests from the OpenAPI document and the list of tools, so that a new route or tool is covered by itself.

/** Creation first, since it supplies ids, and deletion last. */
const METHODS = ["post", "get", "head", "options", "put", "patch", "delete"];
const UNKNOWN_ID = "00000000-0000-4000-8000-000000000000";

/** Such a field only ever gets an address on the test's own stand-in. */
export const isAddress = (name) => /ur[li]s?$|endpoint|host/i.test(name);

/** Sends every outside service's calls to `url`. */
export const standInEnvironment = (url) => ({
  OPENAI_BASE_URL: `${url}/v1`,
  OPENAI_API_KEY: "test-key",
  Channels__MetaBaseUrl: url,
  Channels__XBaseUrl: url,
  PIPEDREAM_BASE_URL: url,
});

async function uploadSamples(client) {
  const samples = {
    "a.csv": "x,y\n1,2\n3,4\n",
    "a.png": await picture(40, 30).png().toBuffer(),
    "a.pdf": makePdf([["Minutes"]]),
    "a.docx": await makeZip(documentParts(paragraph("Minutes"))),
    "a.zip": await makeZip({ "a.txt": "a" }),
    "a.ifc": makeIfc(),
    "a.exo": await readFile(meshFixture("cubes-cdf1.exo").path),
  };
  const ids = [];
  for (const [name, bytes] of Object.entries(samples)) ids.push((await client.upload(name, bytes)).id);
  return ids;
}

export async function startWalk(client, standInUrl) {
  const document = await client.get("/api/openapi.json");
  const fileIds = await uploadSamples(client);
  /** The first id that each path has given out. */
  const made = new Map();
  let count = 0;

  /** The forms that a schema allows, without references, unions or null. */
  function formsOf(schema = {}) {
    if (schema.$ref) return formsOf(document.components.schemas[schema.$ref.split("/").pop()]);
    const branches = schema.anyOf ?? schema.oneOf;
    return branches ? branches.filter(({ type }) => type !== "null").flatMap(formsOf) : [schema];
  }

  function idFor(name) {
    const subject = name.replace(/Ids?$/, "").toLowerCase();
    if (subject.endsWith("artifact")) return fileIds[0];
    return [...made].find(([path]) => path.split("/").pop().startsWith(subject))?.[1] ?? UNKNOWN_ID;
  }

  function plainText({ format, minLength = 1, maxLength }, name) {
    if (isAddress(name) || format === "uri") return standInUrl;
    if (format === "uuid" || /(artifact|conversation|project)Ids?$/i.test(name)) return idFor(name);
    if (format === "email" || /email/i.test(name)) return `person${++count}@example.test`;
    if (format === "date-time") return new Date(Date.now() + 86_400_000).toISOString();
    if (/password/i.test(name)) return PASSWORD;
    return `a${++count}`.padEnd(minLength, "a").slice(0, maxLength);
  }

  /** A value that the schema should accept. */
  function plainValue(schema, name = "") {
    const [form] = formsOf(schema);
    const type = [form.type].flat()[0];
    if (form.const !== undefined || form.enum) return form.const ?? form.enum[0];
    if (type === "string") return plainText(form, name);
    if (type === "integer" || type === "number")
      return form.default ?? Math.min(Math.max(form.minimum ?? 1, 1), form.maximum ?? 1e9);
    if (type === "boolean") return false;
    if (type === "array") return Array.from({ length: form.minItems || 1 }, () => plainValue(form.items, name));
    const isNeeded = ([key]) => form.required?.includes(key) || /^(text|artifactId|baseUrl|url)$/.test(key);
    const fields = Object.entries(form.properties ?? {}).filter(isNeeded);
    return Object.fromEntries(fields.map(([key, field]) => [key, plainValue(field, key)]));
  }

  /** Every place in a schema, with `put`, which gives a plain value that has another at that place. */
  function placesOf(schema, name = "", put = (value) => value, depth = 0) {
    return formsOf(schema).flatMap((form) => {
      const inItems = form.items ? placesOf(form.items, name, (item) => put([item]), depth + 1) : [];
      const inFields = Object.entries(depth < 4 ? (form.properties ?? {}) : {}).flatMap(([key, field]) =>
        placesOf(field, key, (value) => put({ ...plainValue(form, name), [key]: value }), depth + 1),
      );
      return [{ name, form, put }, ...inItems, ...inFields];
    });
  }

  const asObject = (parameters) => ({
    type: "object",
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  });
  const routes = METHODS.flatMap((method) =>
    Object.entries(document.paths).flatMap(([path, { [method]: operation }]) => {
      if (!operation) return [];
      const query = asObject(operation.parameters.filter((parameter) => parameter.in === "query"));
      return { method, path, query, body: operation.requestBody?.content["application/json"]?.schema };
    }),
  );
  const tools = (await client.get("/api/tools")).tools.map(({ name, inputSchema }) => ({
    method: "post",
    path: `/api/tools/${name}`,
    query: asObject([]),
    body: inputSchema,
  }));

  /** The values that a parameter of the path could have, given the part of the path before it. */
  function candidatesFor(before, name) {
    if (before.endsWith("/artifacts")) return fileIds;
    return [made.get(before) ?? (/^id$|Id$/.test(name) ? idFor(name === "id" ? before.split("/").pop() : name) : "a")];
  }

  /** `body` is JSON text or bytes. `choice` picks among the files for a path that takes one. */
  async function send({ method, path, ...schemas }, { choice = 0, inPath, query, body, headers, signal } = {}) {
    const filled = path.replace(/\/\{(\w+)\}/g, (_, name, at) => {
      const candidates = candidatesFor(path.slice(0, at), name);
      return `/${inPath !== undefined && !/^id$|Id$/.test(name) ? inPath : candidates[choice % candidates.length]}`;
    });
    const response = await client.request(`${filled}?${new URLSearchParams(query ?? plainValue(schemas.query))}`, {
      method: method.toUpperCase(),
      body: body ?? (schemas.body && JSON.stringify(plainValue(schemas.body))),
      headers: { accept: "application/json", "content-type": "application/json", ...headers },
      redirect: "manual",
      signal,
    });
    const text = await response.text();
    const id = response.status === 201 && /^\{"id":"([^"]+)"/.exec(text)?.[1];
    if (id && !made.has(path)) made.set(path, id);
    return { status: response.status, text };
  }

  const byDepth = (a, b) => METHODS.indexOf(a.method) - METHODS.indexOf(b.method) || depthOf(a) - depthOf(b);
  const depthOf = ({ method, path }) => path.split("{").length * (method === "delete" ? -1 : 1);
  return { operations: [...tools, ...routes].sort(byDepth), fileIds, plainValue, placesOf, send };
}
