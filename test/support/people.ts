import { randomUUID } from "node:crypto";
import { users } from "@/db/schema/users";
import { createApiKey } from "@/lib/auth/api-keys";
import { scopes } from "@/lib/contract/account";
import { apiClient } from "./api-client.ts";

/** A new account with a key of every scope. It has no password, which is slow to hash. */
export async function addPerson(server, fields = {}) {
  const { db } = server.services;
  const [{ id, email }] = await db
    .insert(users)
    .values({ email: `${randomUUID()}@example.test`, ...fields })
    .returning();
  const { key } = await createApiKey(db, { userId: id, name: "test", scopes: [...scopes] });
  return { ...apiClient(server.url, key), id, email };
}

/** A project of `owner`'s. Each member is `[person, role]`. */
export async function addProject(owner, ...members) {
  const { id } = await owner.post("/api/projects", { name: "Bridge" });
  for (const [{ email }, role] of members) await owner.post(`/api/projects/${id}/members`, { email, role });
  return id;
}

export const metadataOf = (client, { id }) => client.get(`/api/artifacts/${id}/metadata`);
export const changeFile = (client, { id }, changes) => client.patch(`/api/artifacts/${id}`, changes);

/** The file names that a query of the library gives. */
export async function namesIn(client, query = {}) {
  const { artifacts } = await client.get(`/api/artifacts?${new URLSearchParams(query)}`);
  return artifacts.map(({ fileName }) => fileName);
}

export const statusAt = async (url) => (await fetch(url, { method: "HEAD" })).status;
