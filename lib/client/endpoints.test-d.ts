// `npm run typecheck` runs this: it fails if the client lets one of these mistakes through.
import { api, apiUrl, getJson } from "./api";
import type { ViewerSource } from "./viewer-host";

export async function mistakes(id: string, source: ViewerSource) {
  // @ts-expect-error There is no such route.
  await api("GET /api/project");
  // @ts-expect-error The route takes no such method.
  await api("PUT /api/projects");
  // @ts-expect-error The path's parameter is missing.
  await api("GET /api/projects/{id}");
  // @ts-expect-error The body's required field is missing.
  await api("POST /api/projects", { json: { description: "" } });
  const json = { name: "Bridge", about: "" };
  // @ts-expect-error The body has no such field, though it comes in a variable.
  await api("PATCH /api/projects/{id}", { params: { id }, json });
  const query = { q: "deck", search: "deck" };
  // @ts-expect-error The query has no such parameter.
  apiUrl("/api/artifacts", query);
  // @ts-expect-error The answer has no such field.
  (await api("GET /api/projects/{id}", { params: { id } })).title;
  // @ts-expect-error There is no such view.
  source.viewUrl("archives");
  // @ts-expect-error The view's answer has no such field.
  (await getJson(source.viewUrl("archive"))).files;
}
