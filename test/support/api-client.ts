import { randomUUID } from "node:crypto";

export const PASSWORD = "a long test password";

/** Calls the API as one caller: `credential` is an API key, a `{ cookie }`, or nothing. */
export function apiClient(baseUrl, credential) {
  const own = typeof credential === "string" ? { authorization: `Bearer ${credential}` } : credential;

  /** Gives the Response. `json` is sent as the body. */
  const request = (path, { json, headers, ...init } = {}) =>
    fetch(new URL(path, baseUrl), {
      ...(json !== undefined && { method: "POST", body: JSON.stringify(json) }),
      duplex: "half",
      ...init,
      headers: { ...own, ...(json !== undefined && { "content-type": "application/json" }), ...headers },
    });

  /** Gives the parsed body, and throws `{ status, code, message }` for a failure. */
  async function call(path, init) {
    const response = await request(path, { ...init, headers: { accept: "application/json", ...init?.headers } });
    const text = await response.text();
    const body = text ? JSON.parse(text) : undefined;
    if (response.ok) return body;
    const { status, headers } = response;
    throw Object.assign(new Error(`${status} ${path}: ${body?.error?.message}`), {
      status,
      headers,
      code: body?.error?.code,
    });
  }

  const withQuery = (path, query) =>
    `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`;
  const post = (path, json = {}, init = {}) => call(path, { json, ...init });

  return {
    key: typeof credential === "string" ? credential : undefined,
    request,
    get: (path) => call(path),
    post,
    patch: (path, json) => call(path, { json, method: "PATCH" }),
    put: (path, json) => call(path, { json, method: "PUT" }),
    delete: (path, json) => call(path, { json, method: "DELETE" }),
    upload: (fileName, body, { contentType = "application/octet-stream", ...query } = {}) =>
      call(withQuery("/api/artifacts", { fileName, ...query }), {
        method: "POST",
        body,
        headers: { "content-type": contentType },
      }),
    async download(id) {
      const response = await request(`/api/artifacts/${id}`);
      if (!response.ok)
        throw Object.assign(new Error(`${response.status} ${await response.text()}`), { status: response.status });
      return Buffer.from(await response.arrayBuffer());
    },
    tool: (name, input, { conversationId, headers } = {}) =>
      post(withQuery(`/api/tools/${name}`, { conversationId }), input, { headers }),
    /** Sends a message and waits for the reply. */
    say: (conversationId, text, more = {}) => post(`/api/conversations/${conversationId}/messages`, { text, ...more }),
    /** For an admin: makes an account, and gives its client with `id` and `email`. */
    async addUser(fields = {}) {
      const email = fields.email ?? `${randomUUID()}@example.test`;
      const { id, apiKey } = await post("/api/admin/users", { email, password: PASSWORD, withApiKey: true, ...fields });
      return { ...apiClient(baseUrl, apiKey), id, email };
    },
    /** The same user, with a new key that has only these scopes. */
    withScopes: async (...scopes) => apiClient(baseUrl, (await post("/api/keys", { name: "test", scopes })).key),
  };
}

/** Signs in as a browser does. Gives the response, and a client that sends the session's cookie. */
export async function signIn(baseUrl, email, password = PASSWORD) {
  const cookiesOf = (response) =>
    response.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; ");
  const csrf = await fetch(`${baseUrl}/api/auth/csrf`);
  const response = await fetch(`${baseUrl}/api/auth/callback/credentials`, {
    method: "POST",
    headers: { cookie: cookiesOf(csrf), "x-auth-return-redirect": "1" },
    body: new URLSearchParams({ ...(await csrf.json()), email, password }),
  });
  const cookie = cookiesOf(response);
  return { ...apiClient(baseUrl, { cookie }), response, cookie };
}
