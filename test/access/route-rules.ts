import { picture } from "../support/channels/media.ts";
import { makeIfc } from "../support/make-ifc.ts";
import {
  byListing,
  byMcpAnswer,
  deleters,
  editors,
  everyone,
  mcpRequest,
  members,
  ownerAlone,
  projectOwners,
} from "./rule.ts";

const read = ["read"];
const write = ["write"];
const followsActions = [["read", "tools", "approve"]];

/** A rule on the thing of the scene that `find` names or gives. */
const on =
  (find) =>
  (who, scopes, request = {}, more = {}) => ({
    ...who,
    scopes,
    call: async (scene) => ({ id: await (scene[find]?.() ?? find(scene)), ...request }),
    ...more,
  });
const [file, conversation, project, action, upload] = ["file", "conversation", "project", "action", "upload"].map(on);
const connection = (service) => on((scene) => scene.connection(service));
const rule = (who, scopes, call = () => ({}), more = {}) => ({ ...who, scopes, call, ...more });
const spends = { spends: true };

/** The id of the scene's `thing` as a parameter of the query, or of the body. */
const withParameter = (name, thing, request) => async (scene) => ({
  ...request,
  query: { [name]: await scene[thing]() },
});
const withField = (name, thing, json) => async (scene) => ({ json: { ...json, [name]: await scene[thing]() } });
const listing = (who, scopes, find) =>
  rule(who, scopes, async (scene) => ({ listed: await find(scene) }), { outcome: byListing });
const view = (type, query) => on((scene) => scene.file(type))(members, read, { query }, { link: type });

/** It asks for no credential, so every caller gets this status. */
const open = (status, call = () => ({})) => ({ status, call });
/** The token in the request is all that counts. */
const byToken = (call) => ({ may: [], others: 401, link: "csv", call });
const byTask = (call = () => ({})) => ({ may: ["agent"], others: 401, call });
/** Anyone may try. Whose sign-in it then is, sign-in.test.ts checks against an authorisation server. */
const ownSignIn = (request) =>
  rule(everyone, write, () => ({ id: "00000000-0000-4000-8000-000000000000", ...request }), {
    outcome: ({ status }) => (status === 404 ? 200 : status),
  });
const taskFile = byTask(async (scene) => ({ id: await scene.file() }));

const bulk = (who, bulkAction, thing = "file") =>
  rule(who, write, async (scene) => ({ json: { action: bulkAction, ids: [await scene[thing]()] } }), {
    spends: who === deleters,
    outcome({ status, text }) {
      const refusal = status === 200 && JSON.parse(text).failed[0];
      return refusal ? { forbidden: 403, not_found: 404 }[refusal.error.code] : status;
    },
  });

const bytes = { body: "bytes" };
const tus = { "tus-resumable": "1.0.0" };
const tusBytes = {
  body: "",
  headers: { ...tus, "upload-offset": "0", "content-type": "application/offset+octet-stream" },
};
const tusInto = (name, thing) => async (scene) => ({
  headers: { ...tus, "upload-length": "0", "upload-metadata": `filename YQ==,${name} ${btoa(await scene[thing]())}` },
});
const intoOwnConversation = (json) => async (scene, person) => ({
  id: await scene.ownConversation(person),
  json: json(await scene.file()),
});
const onMember = async (scene) => ({ id: await scene.project(), params: { userId: await scene.member() } });
const toSignIn = () => ({ id: "signin", params: { provider: "credentials" }, redirect: "manual" });
const managers = { may: ["owner"], sees: ["projectOwner", "editor"] };
const granted = { may: editors.may };
const approvers = { may: ["owner"], sees: ["projectOwner", "editor", "viewer"] };

/** What lies behind the gate has tests of its own, so a complaint about the made-up input counts as getting in. */
export const adminRule = {
  may: ["admin"],
  sees: everyone.may.filter((name) => name !== "admin"),
  scopes: ["admin"],
  call: (_scene, _person, method) => ({
    id: "00000000-0000-4000-8000-000000000000",
    params: { tool: "none" },
    ...(method !== "GET" && { json: {} }),
  }),
  outcome: ({ status }) => (status === 400 || status === 404 ? 200 : status),
};

/** A rule for each route, or one for each id that it takes. Routes under /api/admin need none. See rule.ts. */
export const routeRules = {
  "GET /api/artifacts/{id}": view("csv"),
  "GET /api/artifacts/{id}/signed": view("csv"),
  "GET /api/files/{token}/{fileName}": byToken((_, { token = "none" }) => ({ id: token, params: { fileName: "a" } })),
  "GET /api/shared": byToken(() => ({ query: { token: "none" } })),
  "POST /api/artifacts": {
    alone: rule(everyone, write, () => bytes),
    conversationId: rule(editors, write, withParameter("conversationId", "conversation", bytes)),
    projectId: rule(editors, write, withParameter("projectId", "project", bytes)),
    derivedFrom: rule(members, ["read", "write"], withParameter("derivedFrom", "file", bytes)),
    replaces: rule(editors, write, withParameter("replaces", "file", bytes)),
  },
  "GET /api/artifacts": {
    alone: rule(members, read, async (scene) => ({ listed: await scene.file(), query: { limit: 1000 } }), {
      outcome: byListing,
    }),
    search: rule(members, read, async (scene) => ({ listed: await scene.file(), query: { q: "confidential" } }), {
      outcome: byListing,
    }),
    conversationId: rule(members, read, withParameter("conversationId", "conversation")),
    projectId: rule(members, read, withParameter("projectId", "project")),
  },
  "GET /api/artifacts/{id}/metadata": file(members, read),
  "POST /api/artifacts/{id}/sign": file(members, read, { json: {} }),
  "PATCH /api/artifacts/{id}": {
    labels: file(editors, write, { json: { pinned: true, tags: ["a"] } }),
    "a sooner expiry": file(deleters, write, { json: { expiresAt: new Date(Date.now() + 86_400_000) } }, spends),
    "out of its project": file(deleters, write, { json: { projectId: null } }, spends),
    projectId: rule(editors, write, async (scene, person) => ({
      id: (await person.upload("own.txt", "own")).id,
      json: { projectId: await scene.project() },
    })),
  },
  "DELETE /api/artifacts/{id}": file(deleters, write, {}, spends),
  "POST /api/artifacts/{id}/restore": on("binned")(deleters, write, {}, spends),
  "GET /api/artifacts/{id}/versions": file(members, read),
  "POST /api/artifacts/{id}/restore-version": file(editors, write),
  "GET /api/artifacts/{id}/lineage": file(members, read),
  "GET /api/artifacts/{id}/passage": file(members, read),
  "GET /api/artifacts/{id}/deliveries": file(members, read),
  "POST /api/artifacts/{id}/shares": file(editors, write, { json: {} }),
  "GET /api/shares": listing(granted, read, async (scene) => (await scene.share()).id),
  "DELETE /api/shares/{id}": on(async (scene) => (await scene.share()).id)(editors, write, {}, spends),
  "POST /api/library/bulk": {
    pin: bulk(editors, "pin"),
    unpin: bulk(deleters, "unpin", "pinned"),
    delete: bulk(deleters, "delete"),
    restore: bulk(deleters, "restore", "binned"),
    purge: bulk(deleters, "purge"),
  },
  "GET /api/library/expiring": listing(ownerAlone, read, (scene) => scene.expiring()),
  "GET /api/library/zip": rule(members, read, withParameter("ids", "file")),
  "DELETE /api/library/bin": rule(everyone, write),

  "OPTIONS /api/uploads": open(204),
  "POST /api/uploads": {
    conversationId: rule(editors, write, tusInto("conversationId", "conversation")),
    projectId: rule(editors, write, tusInto("projectId", "project")),
    derivedFrom: rule(members, ["read", "write"], tusInto("derivedFrom", "file")),
    replaces: rule(editors, write, tusInto("replaces", "file")),
  },
  "HEAD /api/uploads/{id}": upload(ownerAlone, write, { headers: tus }),
  "PATCH /api/uploads/{id}": upload(ownerAlone, write, tusBytes),
  "POST /api/uploads/{id}": upload(ownerAlone, write, tusBytes),
  "DELETE /api/uploads/{id}": upload(ownerAlone, write, { headers: tus }, spends),

  "GET /api/artifacts/{id}/views/encoding": view("csv"),
  "GET /api/artifacts/{id}/views/table": view("csv"),
  "GET /api/artifacts/{id}/views/table-rows": view("csv"),
  "GET /api/artifacts/{id}/views/table-order": view("csv"),
  "GET /api/artifacts/{id}/views/table-query": view("csv", { sql: "FROM data" }),
  "GET /api/artifacts/{id}/views/table-plot": view("csv", { y: 1 }),
  "GET /api/artifacts/{id}/views/text": view("csv"),
  "GET /api/artifacts/{id}/views/text-search": view("csv", { search: "x" }),
  "GET /api/artifacts/{id}/views/archive": view("zip"),
  "GET /api/artifacts/{id}/views/docx": view("docx"),
  "GET /api/artifacts/{id}/views/reading": view("docx"),
  "GET /api/artifacts/{id}/views/ocr-lines": view("pdf"),
  "GET /api/artifacts/{id}/views/document-picture": view("eml", { figure: 1 }),
  "GET /api/artifacts/{id}/views/attachment": view("eml", { number: 1 }),
  "GET /api/artifacts/{id}/views/image": view("png"),
  "GET /api/artifacts/{id}/views/thumbnail": view("png"),
  "GET /api/artifacts/{id}/views/chart": view("chart"),
  "GET /api/artifacts/{id}/views/mesh": view("exo"),
  "GET /api/artifacts/{id}/views/mesh-step": view("exo"),
  "GET /api/artifacts/{id}/views/mesh-section": view("exo", { axis: 0, position: 0.5 }),
  "GET /api/artifacts/{id}/views/mesh-range": view("exo", { variable: "stress" }),
  "GET /api/artifacts/{id}/views/mesh-probe": view("exo", { location: "nodal", index: 0 }),
  "GET /api/artifacts/{id}/views/mesh-line": view("exo", { variable: "stress", from: "0,0,0", to: "1,1,1" }),
  "GET /api/artifacts/{id}/views/ifc-changes": {
    ...view("ifc"),
    call: async (scene) => ({ id: await scene.file("ifc"), query: { minus: await scene.file("ifc") } }),
  },
  "GET /api/artifacts/{id}/views/ifc": view("ifc"),
  "GET /api/artifacts/{id}/views/ifc-outline": view("ifc"),
  "GET /api/artifacts/{id}/views/ifc-element": view("ifc", { stepId: /#(\d+) ?= ?IFCWALL/.exec(makeIfc())[1] }),
  "GET /api/artifacts/{id}/views/fitted": {
    ...view("png"),
    call: async (scene) => ({ id: await scene.file("png"), query: { copy: await scene.fittedCopy() } }),
  },

  "POST /api/conversations": rule(editors, write, withField("projectId", "project")),
  "GET /api/conversations": {
    alone: listing(members, read, (scene) => scene.conversation()),
    projectId: rule(members, read, withParameter("projectId", "project")),
  },
  "GET /api/conversations/{id}": conversation(members, read),
  "PATCH /api/conversations/{id}": {
    title: conversation(editors, write, { json: { title: "Renamed" } }),
    pinned: conversation(members, ["read", "write"], { json: { pinned: true } }),
    "out of its project": conversation(deleters, write, { json: { projectId: null } }, spends),
    projectId: rule(editors, write, async (scene, person) => ({
      id: (await person.post("/api/conversations")).id,
      json: { projectId: await scene.project() },
    })),
  },
  "DELETE /api/conversations/{id}": conversation(deleters, write, {}, spends),
  "POST /api/conversations/{id}/messages": {
    alone: conversation(editors, ["read", "write"], { json: { text: "Hello" } }),
    artifactIds: rule(
      editors,
      ["read", "write"],
      intoOwnConversation((id) => ({ text: "Hello", artifactIds: [id] })),
      spends,
    ),
  },
  "POST /api/conversations/{id}/retry": on((scene) => scene.reply().then(scene.conversation))(
    editors,
    ["read", "write"],
    {
      json: {},
    },
  ),
  "PUT /api/conversations/{id}/branch": rule(editors, write, async (scene) => ({
    id: await scene.conversation(),
    json: { messageId: await scene.reply() },
  })),
  "GET /api/conversations/{id}/share": conversation(editors, ["read", "write"]),
  "PUT /api/conversations/{id}/share": conversation(editors, ["read", "write"]),
  "DELETE /api/conversations/{id}/share": conversation(editors, write),
  "GET /api/conversation-shares": listing(ownerAlone, read, (scene) => scene.sharedConversation()),
  // No credential and no file's link opens it. Its own link is tried in share-conversation.test.ts.
  "GET /api/shared/conversation": { may: [], others: 401, call: () => ({ query: { token: "none" } }) },
  "GET /api/conversations/{id}/messages": conversation(members, read),
  "GET /api/conversations/{id}/stream": conversation(members, read),
  "POST /api/conversations/{id}/stop": conversation(editors, write),
  "POST /api/conversations/{id}/messages/{messageId}/document": rule(
    members,
    ["read", "write", "tools"],
    async (scene) => ({ id: await scene.conversation(), params: { messageId: await scene.reply() }, json: {} }),
  ),
  "GET /api/conversations/{id}/export": conversation(members, read),
  "GET /api/conversations/{id}/artifacts": conversation(members, read),
  "POST /api/conversations/{id}/artifacts": {
    alone: conversation(editors, write, { json: { name: "Note", text_body: "Text" } }),
    artifact_id: rule(
      editors,
      ["read", "write"],
      intoOwnConversation((id) => ({ artifact_id: id })),
    ),
    uri: rule(
      editors,
      ["read", "write"],
      intoOwnConversation((id) => ({ uri: `artifact:${id}` })),
    ),
  },
  "DELETE /api/conversations/{id}/artifacts/{artifactId}": rule(editors, write, async (scene) => ({
    id: await scene.conversation(),
    params: { artifactId: await scene.file() },
  })),

  "GET /api/tools": rule(everyone, []),
  "POST /api/tools/{name}/preview": rule(members, ["read", "tools"], async (scene) => ({
    id: "generate_chart",
    json: {
      type: "bar",
      sql: "select 'rows' as label, count(*) as n from t",
      sources: [{ artifactId: await scene.file("csv"), as: "t" }],
    },
  })),
  "POST /api/tools/{name}": {
    "a tool that writes, in a conversation": rule(
      editors,
      ["write", "tools"],
      withParameter("conversationId", "conversation", { id: "create_artifact", json: { fileName: "a", text: "a" } }),
    ),
    "a tool that reads, in a conversation": rule(
      members,
      ["read", "tools"],
      withParameter("conversationId", "conversation", { id: "list_artifacts", json: {} }),
    ),
  },
  "POST /api/mcp": {
    conversationId: rule(editors, write, async (scene) =>
      mcpRequest("tools/list", {}, { conversationId: await scene.conversation() }),
    ),
    "resources/read": rule(
      members,
      read,
      async (scene) => mcpRequest("resources/read", { uri: `artifact:${await scene.file()}` }),
      { outcome: byMcpAnswer },
    ),
    "resources/list": rule(
      members,
      read,
      async (scene) => ({ ...mcpRequest("resources/list", {}), listed: await scene.file() }),
      { outcome: (answer, request) => byListing({ ...answer, status: byMcpAnswer(answer) }, request) },
    ),
  },

  "GET /api/task-notices": rule(everyone, read),
  "DELETE /api/task-notices/{conversationId}": conversation(everyone, write),
  "GET /api/mcp-sign-ins": rule(everyone, read),
  "POST /api/mcp-sign-ins": ownSignIn({ json: { state: "none" } }),
  "POST /api/mcp-sign-ins/{serverId}": ownSignIn(),
  "DELETE /api/mcp-sign-ins/{serverId}": ownSignIn(),

  "GET /api/task/artifacts": byTask(),
  "GET /api/task/artifacts/{id}": taskFile,
  "GET /api/task/artifacts/{id}/content": taskFile,
  "POST /api/task/artifacts/{id}/sign": taskFile,
  "POST /api/task/artifacts": byTask(() => ({ json: { name: "Result", text_body: "Text" } })),
  "POST /api/task/files": byTask(() => ({ ...bytes, query: { fileName: "result.bin" } })),

  "GET /api/actions": listing(ownerAlone, followsActions, (scene) => scene.action()),
  "GET /api/actions/{id}": action(members, followsActions),
  "POST /api/actions/{id}/approve": action(approvers, ["approve"], { json: {} }, spends),
  "POST /api/actions/{id}/reject": action(approvers, [["tools", "approve"]], {}, spends),
  "GET /api/actions/{id}/files/{index}": action(members, [["read", "approve"]], { params: { index: 0 } }),
  "GET /api/deliveries": listing(ownerAlone, read, (scene) => scene.action()),
  "GET /api/deliveries.csv": listing(ownerAlone, read, (scene) => scene.action()),
  "GET /api/deliveries/{id}": action(members, read),

  "GET /api/channels": rule(everyone, read),
  "GET /api/connections": listing(granted, read, (scene) => scene.connection("facebook")),
  "POST /api/connections": rule(everyone, write, () => ({
    json: { service: "facebook", name: "Page", settings: { accessToken: "made-up", pageId: "1" } },
  })),
  "GET /api/connections/{id}": connection("facebook")(granted, read),
  "PATCH /api/connections/{id}": connection("facebook")(managers, write, { json: { name: "Renamed" } }),
  "DELETE /api/connections/{id}": connection("facebook")(managers, write, {}, spends),
  "POST /api/connections/{id}/test": connection("facebook")(managers, write),
  "GET /api/connections/{id}/accounts": connection("pipedream")(granted, read),
  "POST /api/connections/{id}/accounts": connection("pipedream")(granted, write, { json: { app: "gmail" } }),
  "GET /api/connections/{id}/webhook": open(403, async (scene) => ({
    id: await scene.connection("whatsapp_business"),
    query: { "hub.verify_token": "wrong", "hub.challenge": "1" },
  })),
  "POST /api/connections/{id}/webhook": open(401, async (scene) => ({
    id: await scene.connection("whatsapp_business"),
    json: {},
  })),

  "GET /api/projects": listing(members, read, (scene) => scene.project()),
  "POST /api/projects": rule(everyone, write, () => ({ json: { name: "Another" } })),
  "GET /api/projects/{id}": project(members, read),
  "PATCH /api/projects/{id}": project(projectOwners, write, { json: { name: "Renamed" } }),
  "DELETE /api/projects/{id}": project(projectOwners, write, {}, spends),
  "GET /api/projects/{id}/members": project(members, read),
  "POST /api/projects/{id}/members": rule(
    projectOwners,
    write,
    async (scene) => ({ id: await scene.project(), json: { email: (await scene.outsider()).email } }),
    spends,
  ),
  "PATCH /api/projects/{projectId}/members/{userId}": rule(projectOwners, write, async (scene) => ({
    ...(await onMember(scene)),
    json: { role: "viewer" },
  })),
  "DELETE /api/projects/{projectId}/members/{userId}": rule(projectOwners, write, onMember, spends),
  "GET /api/projects/{id}/brand": project(members, read),
  "PATCH /api/projects/{id}/brand": project(projectOwners, write, { json: { footer: "Acme" } }),
  "PUT /api/projects/{id}/brand/logo": project(projectOwners, write, { body: await picture().png().toBuffer() }),
  "DELETE /api/projects/{id}/brand/logo": project(projectOwners, write),

  "GET /api/me": rule(everyone, []),
  "PATCH /api/me": rule(everyone, write, () => ({ json: { assetRetentionDays: 30 } })),
  "GET /api/me/usage": rule(everyone, read),
  // These accounts have no password, and are told so once they are let in.
  "POST /api/me/password": rule(everyone, write, () => ({ json: { currentPassword: "", newPassword: "12345678" } }), {
    outcome: ({ status }) => (status === 409 ? 200 : status),
  }),
  "GET /api/me/sessions": listing(ownerAlone, read, (scene) => scene.session()),
  "DELETE /api/me/sessions": rule(everyone, write, undefined, spends),
  "DELETE /api/me/sessions/{id}": on("session")(ownerAlone, write, {}, spends),
  "GET /api/keys": listing(ownerAlone, read, (scene) => scene.key()),
  "POST /api/keys": rule(everyone, write, () => ({ json: { name: "Key", scopes: write } })),
  "DELETE /api/keys/{id}": on("key")(ownerAlone, write, {}, spends),
  "GET /api/models": rule(everyone, []),

  "GET /api/metrics": adminRule,

  "GET /api/auth/{action}": open(200, () => ({ id: "session" })),
  "POST /api/auth/{action}": open(302, () => ({ id: "signout", redirect: "manual" })),
  "GET /api/auth/{action}/{provider}": open(302, toSignIn),
  "POST /api/auth/{action}/{provider}": open(302, toSignIn),
  "GET /api/setup": open(200),
  "POST /api/setup": open(401, () => ({ json: { token: "wrong", email: "a@example.test", password: "12345678" } })),
  "GET /api/invitation": open(401, () => ({ query: { token: "wrong" } })),
  "POST /api/invitation": open(401, () => ({ json: { token: "wrong", password: "12345678" } })),
  "GET /api/fonts/{script}": open(200, () => ({ id: "korean" })),
  "GET /api/html-frame": open(200),
  "GET /api/health": open(200),
  "GET /api/health/live": open(200),
  "GET /api/openapi.json": open(200),
};
