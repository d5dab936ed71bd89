import { expect } from "vitest";

// The rules, written again from the specification, over snapshots of the rows: { now, files, members, conversations }.

const roleIn = ({ members }, projectId, userId) =>
  members.find((member) => member.projectId === projectId && member.userId === userId)?.role;
const mayAdd = (state, projectId, userId) => ["owner", "editor"].includes(roleIn(state, projectId, userId));
const mayDelete = (state, file, userId) => file.ownerId === userId || roleIn(state, file.projectId, userId) === "owner";
export const maySee = (state, file, userId) => file.ownerId === userId || !!roleIn(state, file.projectId, userId);
const endOf = (file) => (!file || file.deletedAt || file.purgedAt ? 0 : (file.expiresAt?.getTime() ?? Infinity));
export const isLive = (file, { now }) => endOf(file) > now.getTime();
const seriesIn = ({ files }) =>
  [...Map.groupBy(files, ({ seriesId }) => seriesId).values()].map((all) => all.sort((a, b) => a.version - b.version));

function onlyDeletersShorten(before, after, { actorId, name, disposal }) {
  for (const file of before.files.filter((file) => isLive(file, after))) {
    const later = after.files.find(({ id }) => id === file.id);
    const isSooner = endOf(later) < endOf(file) || (file.pinned && !later.pinned);
    const hasLeft = file.projectId && later?.projectId !== file.projectId;
    if (name === "delete a user") {
      if (isSooner) expect([file.ownerId, disposal], "a file went with a user").toEqual([actorId, "deleteFiles=true"]);
      if (hasLeft && !isSooner) expect(after.members.filter((m) => m.projectId === file.projectId)).toEqual([]);
    } else if (isSooner || hasLeft) {
      expect(mayDelete(before, file, actorId), `${file.id} goes sooner, or left its project`).toBe(true);
    }
  }
}

function onlyEditorsAdd(before, after, { actorId }) {
  for (const file of after.files.filter((file) => file.projectId && isLive(file, after))) {
    const earlier = before.files.find(({ id }) => id === file.id);
    if (earlier?.projectId === file.projectId && isLive(earlier, before)) continue;
    expect(mayAdd(before, file.projectId, actorId), `${file.id} came into a project`).toBe(true);
  }
}

/** Owning a file is the only way to read it from outside, so an outsider must neither gain one nor keep a version. */
function outsidersHoldOnlyTheirOwn(before, after, { disposal }) {
  for (const versions of seriesIn(after)) {
    for (const file of versions.filter((file) => isLive(file, after))) {
      if (roleIn(after, file.projectId, file.ownerId)) continue;
      const earlier = before.files.find(({ id }) => id === file.id);
      if (earlier && disposal !== `handOverTo=${file.ownerId}`) expect(file.ownerId).toBe(earlier.ownerId);
      expect(file.ownerId, `${file.id} is an outsider's version of another's document`).toBe(versions[0].ownerId);
    }
  }
}

function documentsStayWhole(_before, after) {
  for (const versions of seriesIn(after)) {
    const live = versions.filter((file) => isLive(file, after));
    expect(new Set(live.map((file) => file.projectId ?? file.ownerId)).size, "places of a series").toBeLessThan(2);
    if (live.some(({ pinned }) => pinned)) expect(live.at(-1)).toMatchObject({ pinned: true, expiresAt: null });
  }
}

export const invariants = [onlyDeletersShorten, onlyEditorsAdd, outsidersHoldOnlyTheirOwn, documentsStayWhole];

/** The ids of the files, projects and conversations that exist and that this user cannot see. */
export function hiddenFrom(state, userId) {
  const seesChat = ({ projectId, ownerId }) => (projectId ? roleIn(state, projectId, userId) : ownerId === userId);
  return [
    ...state.files.filter((file) => !maySee(state, file, userId)).map(({ id }) => id),
    ...state.conversations.filter((chat) => !seesChat(chat)).map(({ id }) => id),
    ...state.members.map(({ projectId }) => projectId).filter((id) => !roleIn(state, id, userId)),
  ];
}
