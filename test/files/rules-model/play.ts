import { hash } from "node:crypto";
import { inArray } from "drizzle-orm";
import { expect } from "vitest";
import { artifacts } from "@/db/schema/artifacts";
import { conversations } from "@/db/schema/conversations";
import { projectMembers } from "@/db/schema/projects";
import { addPerson, addProject } from "../../support/people.ts";
import { hiddenFrom, invariants, isLive, maySee } from "./invariants.ts";
import { operations } from "./operations.ts";

const NOTHING = "00000000-0000-4000-8000-000000000000";
const weighted = Object.entries(operations).flatMap(([name, [weight]]) => Array(weight).fill(name));

async function snapshot({ services: { db, now } }, people) {
  const ids = people.map(({ id }) => id);
  const [files, members, chats] = await Promise.all([
    db.select().from(artifacts).where(inArray(artifacts.ownerId, ids)).orderBy(artifacts.position),
    db.select().from(projectMembers).where(inArray(projectMembers.userId, ids)),
    db.select().from(conversations).where(inArray(conversations.ownerId, ids)).orderBy(conversations.createdAt),
  ]);
  return { now: now(), files, members, conversations: chats };
}

/** A person's lists hold what the rules let them see, and name no id beyond that. */
async function checkReplies(person, state, chat) {
  const paths = ["/api/artifacts?limit=1000", "/api/artifacts?deleted=true", "/api/conversations"];
  const hidden = hiddenFrom(state, person.id);
  if (chat && !hidden.includes(chat.id)) paths.push(`/api/conversations/${chat.id}/artifacts`);
  const replies = await Promise.all(paths.map(person.get));
  const visible = state.files.filter((file) => isLive(file, state) && maySee(state, file, person.id));
  expect(replies[0].artifacts.map(({ id }) => id).reverse()).toEqual(visible.map(({ id }) => id));
  const text = JSON.stringify(replies);
  expect(
    hidden.filter((id) => text.includes(id)),
    "ids that the reader cannot see",
  ).toEqual([]);
}

/** Three people in two projects try things at random, and the rules are checked after each. Gives what succeeded. */
export async function playRandomly(server, { seed, steps }) {
  let draws = 0;
  const pick = (list) => list[hash("sha256", `${seed} ${draws++}`, "buffer").readUInt32BE() % list.length];
  const people = [await addPerson(server), await addPerson(server), await addPerson(server)];
  const [ada, grace, lin] = people;
  const projectIds = [
    await addProject(ada, [grace, "editor"], [lin, "editor"]),
    await addProject(grace, [lin, "editor"]),
  ];
  for (const [index, person] of people.entries()) {
    await person.post("/api/conversations", { projectId: projectIds[index] });
    await person.upload("file", "first", { projectId: projectIds[0] });
  }

  const history = [];
  let before = await snapshot(server, people);
  while (history.length < steps) {
    const [actor, name] = [pick(people), pick(weighted)];
    const hidden = hiddenFrom(before, actor.id);
    // Mostly what the actor can see, so that most steps get as far as the rules.
    const mostlySeen = (list) => pick(pick([1, 1, 1, 1, 0]) ? list.filter(({ id }) => !hidden.includes(id)) : list);
    const picked = {
      other: pick(people.filter((person) => person !== actor)),
      file: mostlySeen(before.files.filter((file) => isLive(file, before)).slice(-8)) ?? { id: NOTHING },
      binned: mostlySeen(before.files.filter((file) => file.deletedAt && !file.purgedAt)) ?? { id: NOTHING },
      conversationId: mostlySeen(before.conversations)?.id ?? NOTHING,
      projectId: pick([...projectIds, null]),
      someProjectId: pick(projectIds),
    };
    const step = { name, actorId: actor.id, fileId: picked.file.id };
    history.push(step);
    const reply = await operations[name]
      [1]({ server, people, actor, pick, step, now: before.now, ...picked })
      .catch((error) => {
        if (!(error.status < 500)) throw error;
        step.refusal = error.status;
      });

    const after = await snapshot(server, people);
    try {
      if (step.refusal) expect(after.files, "the files after a refusal").toEqual(before.files);
      for (const invariant of invariants) invariant(before, after, step);
      const gained = hiddenFrom(after, actor.id).filter((id) => hidden.includes(id));
      expect(
        gained.filter((id) => JSON.stringify(reply ?? "").includes(id)),
        "ids in the answer",
      ).toEqual([]);
      if (!step.refusal) await checkReplies(pick(people), after, pick(after.conversations));
    } catch (error) {
      error.message += `\nSeed ${seed}, step ${history.length}, after:\n${history
        .slice(-8)
        .map((s) => JSON.stringify(s))
        .join("\n")}`;
      throw error;
    }
    before = after;
  }
  return history.flatMap(({ name, refusal }) => (refusal ? [] : name));
}
