/**
 * A rule says who may make a call:
 * - `may`: these succeed. `sees`: these get 403. Any other person gets 404, and a caller with no key gets 401.
 * - `scopes`: what a key needs. An inner list means any one of it.
 * - `call(scene, person)`: the request. `id` fills the path's first parameter, and `params` the others.
 * - `link`: the type of the file whose share link opens it. `spends`: a success uses up what the scene holds.
 * - `outcome({ status, text }, request)`: the status that an answer stands for, where it is not its own.
 */
export const projectOwners = { may: ["projectOwner"], sees: ["owner", "editor", "viewer"] };
export const deleters = { may: ["owner", "projectOwner"], sees: ["editor", "viewer"] };
export const editors = { may: ["owner", "projectOwner", "editor"], sees: ["viewer"] };
export const members = { may: ["owner", "projectOwner", "editor", "viewer"] };
export const ownerAlone = { may: ["owner"] };
export const everyone = { may: [...members.may, "removed", "stranger", "admin"] };

/** A list that leaves out the request's `listed` id has hidden it, as a 404 would. */
export const byListing = ({ status, text }, { listed }) => (status === 200 && !text.includes(listed) ? 404 : status);

/** MCP answers 200 whatever happens, and says in words what went wrong. */
export function byMcpAnswer({ status, text }) {
  if (status !== 200 || !/"isError":true|"error":\{/.test(text)) return status;
  if (/no such (file|action)/.test(text)) return 404;
  return /needs the project role|lacks the .{2}\w+.{2} scope/.test(text) ? 403 : text;
}

export const mcpRequest = (method, params, query) => ({
  path: "/api/mcp",
  query,
  json: { jsonrpc: "2.0", id: 1, method, params },
  headers: { accept: "application/json, text/event-stream" },
});
