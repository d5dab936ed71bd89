import { fetchFile, Refused, startFakeService } from "./fake-service.ts";

export const pipedreamSettings = {
  clientId: "made-up-client",
  clientSecret: "made-up-pipedream-secret",
  projectId: "proj_test",
  environment: "development",
};

const ACCESS_TOKEN = "made-up-access-token";

async function download(url) {
  const file = typeof url === "string" && (await fetchFile(url));
  if (!file) throw new Error(`Could not fetch ${url}`);
  return { ...file, fileName: decodeURIComponent(url.slice(url.lastIndexOf("/") + 1)) };
}

const app = (name) => ({ name, type: "app", app: name });

/** `run` gives the files that the component sends on. */
const components = [
  {
    key: "gmail-send-email",
    name: "Send Email",
    configurable_props: [
      app("gmail"),
      { name: "to", type: "string[]" },
      { name: "subject", type: "string" },
      { name: "body", type: "string" },
      { name: "attachments", type: "string[]", optional: true },
      { name: "attachmentFilenames", type: "string[]", optional: true },
    ],
    async run({ attachments = [], attachmentFilenames = [] }) {
      if (attachments.length !== attachmentFilenames.length) throw new Error("Give a file name for each attachment");
      const files = await Promise.all(attachments.map(download));
      return files.map((file, index) => ({ ...file, fileName: attachmentFilenames[index] }));
    },
  },
  {
    key: "slack_v2-upload-file",
    name: "Upload File",
    configurable_props: [
      app("slack"),
      { name: "conversation", type: "string" },
      { name: "content", type: "string", format: "file-ref" },
      { name: "initialComment", type: "string", optional: true },
    ],
    async run({ conversation, content }) {
      if (conversation === "missing") throw new Error("channel_not_found");
      return [await download(content)];
    },
  },
  {
    key: "mailer-send",
    name: "Send Inline Mail",
    configurable_props: [
      { name: "attachments", type: "object[]", optional: true },
      { name: "file", type: "object", optional: true },
      { name: "html", type: "string", optional: true },
    ],
    async run({ attachments = [], file, html }) {
      const inline = attachments.map(({ filename, content }) => ({
        fileName: filename,
        bytes: Buffer.from(content, "base64"),
      }));
      const urls = [file?.url, html?.match(/src="([^"]+)"/)?.[1]].filter(Boolean);
      return [...inline, ...(await Promise.all(urls.map(download)))];
    },
  },
  { key: "drive-download-file", name: "Download File", stash: "required", configurable_props: [], run: async () => [] },
].map((component) => ({ version: "0.3.0", description: `${component.name}, for tests.`, ...component }));

/** Pipedream Connect, with components shaped like today's Gmail and Slack ones. */
export async function startFakePipedream() {
  const accounts = [];
  const state = {
    runs: [],
    /** What happens when a user finishes the Connect page. */
    linkAccount(userId, slug) {
      const id = `apn_${accounts.length}`;
      accounts.push({ id, userId, name: `${slug}@example.com`, healthy: true, dead: false, app: { name_slug: slug } });
      return id;
    },
  };

  async function run({ id, external_user_id: userId, configured_props: props, stash_id }, origin) {
    const component = components.find(({ key }) => key === id);
    if (!component || !userId) throw new Refused(404, { error: "Component not found" });
    try {
      for (const { name, type, optional } of component.configurable_props) {
        const value = props[name];
        if (value === undefined && optional) continue;
        const isValid =
          type === "app"
            ? accounts.some((account) => account.id === value?.authProvisionId && account.userId === userId)
            : Array.isArray(value) === type.endsWith("[]") &&
              [value].flat().every((item) => type.startsWith(typeof item));
        if (!isValid) throw new Error(`Bad value for ${name}`);
      }
      state.runs.push({ key: id, userId, props, files: await component.run(props) });
    } catch (error) {
      return { exports: {}, os: [{ k: "error", ts: 0, err: { name: "Error", message: error.message } }] };
    }
    const stashed = stash_id && component.stash ? [{ path: "minutes.txt", get_url: `${origin}/stash/1` }] : undefined;
    return { ret: { echo: props }, exports: { $summary: "Done", $filestash_uploads: stashed }, os: [] };
  }

  const service = await startFakeService(async (request, url) => {
    if (url.pathname === "/stash/1") return new Response("The minutes", { headers: { "content-type": "text/plain" } });
    if (url.pathname === "/v1/oauth/token") {
      const { grant_type, client_id, client_secret } = await request.json();
      const isClient = client_id === pipedreamSettings.clientId && client_secret === pipedreamSettings.clientSecret;
      if (!isClient || grant_type !== "client_credentials") throw new Refused(401, { error: "invalid_client" });
      return { access_token: ACCESS_TOKEN, token_type: "Bearer", expires_in: 3600 };
    }
    if (request.headers.get("authorization") !== `Bearer ${ACCESS_TOKEN}`)
      throw new Refused(401, { error: "No token" });
    if (request.headers.get("x-pd-environment") !== "development") throw new Refused(400, { error: "Bad environment" });

    const line = `${request.method} ${url.pathname.replace("/v1/connect/proj_test", "")}`;
    const { q = "", app: slug, external_user_id: userId } = Object.fromEntries(url.searchParams);
    if (line === "POST /actions/run") return run(await request.json(), url.origin);
    if (line === "POST /tokens") return { token: "ctok", connect_link_url: `${url.origin}/connect.html?token=ctok` };
    if (line === "GET /actions") {
      return { data: components.filter(({ key, name }) => key.startsWith(slug ?? "") && `${key} ${name}`.includes(q)) };
    }
    if (line === "GET /accounts") {
      return { data: accounts.filter((one) => one.userId === userId && (!slug || one.app.name_slug === slug)) };
    }
    const component = components.find(({ key }) => line === `GET /actions/${key}`);
    if (!component) throw new Refused(404, { error: "Record not found" });
    return { data: component };
  });
  return Object.assign(state, service);
}
