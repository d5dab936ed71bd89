import { addPerson, changeFile } from "../../support/people.ts";

const inDays = (now, days) => new Date(now.getTime() + days * 86_400_000);
const memberPath = (projectId, { id }) => `/api/projects/${projectId}/members/${id}`;
const listFiles = { name: "list_artifacts", input: {} };

/**
 * What `actor` tries, with its weight. Each is given things picked at random, to which the actor may have no right:
 * `file`, `binned`, `conversationId`, `projectId` (or null), `someProjectId`, and another person, `other`.
 */
export const operations = {
  upload: [3, ({ actor, projectId }) => actor.upload("file", crypto.randomUUID(), { projectId })],
  "upload in a conversation": [2, ({ actor, conversationId }) => actor.upload("file", "same", { conversationId })],
  derive: [1, ({ actor, file, projectId }) => actor.upload("derived", "same", { projectId, derivedFrom: file.id })],
  version: [4, ({ actor, file }) => actor.upload("file", crypto.randomUUID(), { replaces: file.id })],
  "version by a tool": [
    2,
    ({ actor, file, conversationId }) =>
      actor.tool("create_artifact", { fileName: "file", text: "text", replaces: file.id }, { conversationId }),
  ],
  "restore a version": [1, ({ actor, file }) => actor.post(`/api/artifacts/${file.id}/restore-version`)],
  attach: [
    2,
    ({ actor, file: { id }, conversationId, pick }) =>
      actor.say(conversationId, "Look", { tool: listFiles, artifactIds: [id], uploadedIds: pick([[id], []]) }),
  ],
  link: [
    1,
    ({ actor, file, conversationId }) =>
      actor.post(`/api/conversations/${conversationId}/artifacts`, { artifact_id: file.id }),
  ],
  move: [3, ({ actor, file, projectId }) => changeFile(actor, file, { projectId })],
  pin: [3, ({ actor, file }) => changeFile(actor, file, { pinned: true })],
  unpin: [2, ({ actor, file }) => changeFile(actor, file, { pinned: false })],
  "set the expiry": [
    2,
    ({ actor, file, now, pick }) => changeFile(actor, file, { expiresAt: inDays(now, pick([-1, 1, 5, 60])) }),
  ],
  "let time pass": [
    1,
    ({ server, pick }) => {
      server.advanceClock({ days: pick([2, 6]) });
      return server.admin.post("/api/admin/purge");
    },
  ],
  delete: [
    2,
    ({ actor, file, pick }) => actor.delete(`/api/artifacts/${file.id}?permanent=${pick([false, false, true])}`),
  ],
  restore: [2, ({ actor, binned }) => actor.post(`/api/artifacts/${binned.id}/restore`)],
  "begin a conversation": [1, ({ actor, projectId }) => actor.post("/api/conversations", { projectId })],
  "move a conversation": [
    1,
    ({ actor, conversationId, projectId }) => actor.patch(`/api/conversations/${conversationId}`, { projectId }),
  ],
  "delete a conversation": [1, ({ actor, conversationId }) => actor.delete(`/api/conversations/${conversationId}`)],
  "change a role": [
    2,
    ({ actor, other, someProjectId, pick }) =>
      actor.patch(memberPath(someProjectId, other), { role: pick(["owner", "editor", "viewer"]) }),
  ],
  "remove a member": [2, ({ actor, other, someProjectId }) => actor.delete(memberPath(someProjectId, other))],
  "add a member": [
    3,
    ({ actor, other: { email }, someProjectId }) =>
      actor.post(`/api/projects/${someProjectId}/members`, { email, role: "editor" }),
  ],
  /** An admin deletes the actor, and someone new takes their seat. */
  "delete a user": [
    1,
    async ({ server, people, actor, other, pick, step }) => {
      step.disposal = pick(["", "deleteFiles=true", `handOverTo=${other.id}`]);
      await server.admin.delete(`/api/admin/users/${actor.id}?${step.disposal}`);
      people[people.indexOf(actor)] = await addPerson(server);
    },
  ],
};
