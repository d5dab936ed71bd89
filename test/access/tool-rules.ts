import { readFileSync } from "node:fs";
import { PHONE } from "../support/channels/sender.ts";
import { meshFixture } from "../support/mesh-fixtures.ts";
import { byListing, byMcpAnswer, editors, everyone, mcpRequest, members } from "./rule.ts";

const reads = ["tools", "read"];
const makes = ["tools", "read", "write"];

const byRoute = (name, json) => ({ path: `/api/tools/${name}`, json });
const byMcp = (name, input) => mcpRequest("tools/call", { name, arguments: input });

/** Each gives a function of the tool's name. `input` is made from the id of a file of this type. */
const onFile =
  (who, scopes, input, type = "csv") =>
  (name) => ({ ...who, scopes, call: async (scene) => byRoute(name, input(await scene.file(type))) });
const overMcp = (who, scopes, input) => (name) => ({
  ...who,
  scopes,
  call: async (scene) => byMcp(name, await input(scene)),
  outcome: byMcpAnswer,
});
const named = async (scene) => ({ artifactId: await scene.file() });

/** A run of the caller's own, so that only the scene's file can stand in their way. */
async function ownRun(scene, person, fileName = "run.e") {
  const upload = person.upload(fileName, readFileSync(meshFixture("cubes-cdf1.exo").path));
  return upload.then(
    ({ id }) => id,
    () => scene.file("exo"),
  );
}

const serviceOf = (name) => name.split("__")[0];

/** Everyone sends through a connection of their own, so that only the file can stand in their way. */
const delivers = (type, input) => (name) => ({
  ...editors,
  scopes: ["tools", "write"],
  call: async (scene, person) =>
    byRoute(name, {
      ...input(await scene.file(type)),
      connectionId: await scene.ownConnection(person, serviceOf(name)),
    }),
});
const looksUp = (input) => (name) => ({
  may: editors.may,
  scopes: ["tools"],
  call: async (scene) => byRoute(name, { ...input, connectionId: await scene.connection(serviceOf(name)) }),
});
const toPhone = (artifactId) => ({ to: PHONE, artifactId });
const posted = (artifactId) => ({ message: "Look", artifactId });

/** A rule for each tool, or one for each way in which it takes an id. See rule.ts. */
export const toolRules = {
  generate_image: onFile(everyone, ["tools", "write"], () => ({ prompt: "A bridge" })),
  edit_image: onFile(members, makes, (id) => ({ prompt: "At dusk", artifactIds: [id] }), "png"),
  generate_audio: onFile(everyone, ["tools", "write"], () => ({ text: "Welcome" })),
  generate_video: onFile(members, makes, (artifactId) => ({ prompt: "Waves", artifactId }), "png"),
  generate_document: onFile(
    members,
    makes,
    (id) => ({ title: "Report", body: `![Logo](artifact:${id})`, format: "docx", markdown: true }),
    "png",
  ),
  generate_spreadsheet: {
    artifactId: onFile(members, makes, (artifactId) => ({ artifactId, format: "csv" })),
    sheets: onFile(members, makes, (artifactId) => ({ sheets: [{ artifactId }], format: "csv" })),
  },
  generate_chart: onFile(members, makes, (artifactId) => ({ type: "bar", format: "svg", artifactId })),
  query_data: onFile(members, reads, (artifactId) => ({ sql: "FROM t", sources: [{ artifactId, as: "t" }] })),
  render_view: {
    artifactId: onFile(members, makes, (artifactId) => ({ artifactId }), "pdf"),
    minus: (name) => ({
      ...members,
      scopes: makes,
      call: async (scene, person) =>
        byRoute(name, { artifactId: await ownRun(scene, person), minus: await scene.file("exo"), width: 64 }),
    }),
  },
  join_results: (name) => ({
    ...members,
    scopes: makes,
    call: async (scene, person) =>
      byRoute(name, { artifactIds: [await scene.file("exo"), await ownRun(scene, person, "run.e-s002")] }),
  }),
  generate_zip: onFile(members, makes, (id) => ({ fileName: "files.zip", artifactIds: [id] })),
  create_artifact: onFile(editors, ["tools", "write"], (replaces) => ({ fileName: "a.csv", text: "a", replaces })),
  edit_artifact: onFile(editors, ["tools", "write"], (artifactId) => ({
    artifactId,
    edits: [{ find: "x", replace: "z" }],
  })),
  extract_archive: onFile(members, makes, (artifactId) => ({ artifactId }), "zip"),
  transcribe_audio: onFile(members, makes, (artifactId) => ({ artifactId }), "mp3"),
  run_python: onFile(members, makes, (id) => ({ code: "pass", artifactIds: [id] })),
  fetch_url: (name) => ({
    ...everyone,
    scopes: ["tools", "write"],
    call: (scene) => byRoute(name, { url: `${scene.siteUrl}/page` }),
  }),
  list_artifacts: (name) => ({
    ...members,
    scopes: reads,
    call: async (scene) => ({ ...byRoute(name, {}), listed: await scene.file() }),
    outcome: byListing,
  }),
  search_artifacts: (name) => ({
    ...members,
    scopes: reads,
    call: async (scene) => ({ ...byRoute(name, { query: "abutment" }), listed: await scene.file("txt") }),
    outcome: byListing,
  }),
  inspect_artifact: {
    "by its route": onFile(members, reads, (artifactId) => ({ artifactId })),
    "over MCP": overMcp(members, reads, named),
  },

  save_artifact: overMcp(everyone, ["tools", "write"], () => ({ fileName: "a.txt", text: "a" })),
  read_artifact: overMcp(members, reads, named),
  share_artifact: overMcp(editors, ["tools", "write"], named),
  get_action: overMcp(members, ["tools"], async (scene) => ({ actionId: await scene.action() })),

  agent__helper: onFile(members, makes, (id) => ({ message: "Read it", artifactIds: [id] })),
  mcp__files__hash_url: onFile(members, reads, (source) => ({ source })),
  mcp__files__hash_base64: onFile(members, reads, (content) => ({ files: [{ content }] })),

  whatsapp_business__send_image: delivers("png", toPhone),
  whatsapp_business__send_document: delivers("pdf", toPhone),
  whatsapp_business__send_link: delivers("csv", toPhone),
  whatsapp_business__send_video: delivers("mp4", toPhone),
  whatsapp_business__send_audio: delivers("mp3", toPhone),
  whatsapp_business__send_template: delivers("pdf", (id) => ({
    ...toPhone(id),
    template: "your_report",
    language: "en_US",
    parameters: ["Grace"],
  })),
  whatsapp_business__list_templates: looksUp({}),
  facebook__publish_photo: delivers("png", posted),
  facebook__publish_video: delivers("mp4", posted),
  instagram__publish_image: delivers("png", (artifactId) => ({ artifactId })),
  instagram__publish_reel: delivers("mp4", (artifactId) => ({ artifactId })),
  x_twitter__post_tweet: delivers("png", (id) => ({ text: "Look", mediaArtifactIds: [id] })),
  pipedream__run_action: delivers("csv", (artifactId) => ({
    action: "gmail-send-email",
    props: { to: ["grace@example.com"], subject: "Report", body: "Attached.", attachments: [{ artifactId }] },
  })),
  pipedream__search_actions: looksUp({ q: "gmail" }),
  pipedream__read_action: looksUp({ action: "gmail-send-email" }),
};
