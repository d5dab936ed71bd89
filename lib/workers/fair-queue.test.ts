import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { createFairQueue, MAX_WAITING_PER_USER } from "./fair-queue";

function setUp(slots) {
  let time = 0;
  const queue = createFairQueue({ slots, now: () => time });
  const running = [];
  const add = (userId, kind, { count = 1, signal } = {}) =>
    Array.from({ length: count }, () =>
      queue.wait({ userId, kind }, signal).then((turn) => {
        turn.start();
        running.push({ name: `${userId} ${kind}`, turn });
      }),
    );
  return {
    add,
    /** Lets two seconds pass, and gives what is running. */
    async later() {
      await setImmediate();
      time += 2000;
      return running.map(({ name }) => name);
    },
    end: (index = 0) => running.splice(index, 1)[0].turn.end(),
  };
}

test("another user's work starts at once while one user fills the pool", async () => {
  const { add, later } = setUp(2);
  add("ada", "pdf", { count: 12 });
  expect(await later()).toEqual(["ada pdf", "ada pdf"]);
  add("bob", "pdf", { count: 3 });
  add("cy", "read");
  expect(await later()).toEqual(["ada pdf", "ada pdf", "bob pdf", "cy read"]);
});

test("short work passes its own user's long work, and leaves a place for others", async () => {
  const { add, later } = setUp(2);
  add("ada", "pdf", { count: 12 });
  await later();
  for (const kind of ["read", "list", "draw"]) add("ada", kind);
  add("bob", "read");
  expect(await later()).toEqual(["ada pdf", "ada pdf", "ada read", "bob read"]);
});

test("long work never takes the last place", async () => {
  const { add, later } = setUp(1);
  add("ada", "pdf");
  await later();
  for (const user of ["bob", "cy", "dan"]) add(user, "pdf");
  expect(await later()).toEqual(["ada pdf", "bob pdf"]);
});

test("users take turns, however many tasks each has queued", async () => {
  const { add, later, end } = setUp(1);
  add("ada", "pdf", { count: 50 });
  await later();
  for (const user of ["bob", "cy", "dan"]) add(user, "pdf", { count: 5 });
  const served = [];
  for (let round = 0; round < 12; round++) {
    served.push((await later())[0]);
    end();
  }
  for (const user of ["ada", "bob", "cy", "dan"]) {
    expect(served.filter((name) => name.startsWith(user))).toHaveLength(3);
  }
});

test("the limit on waiting tasks is each user's own, and a stopped task gives up its place", async () => {
  const { add, later } = setUp(1);
  const stop = new AbortController();
  add("ada", "pdf");
  const waiting = Array.from(
    { length: MAX_WAITING_PER_USER },
    () => add("ada", "pdf", { signal: AbortSignal.any([stop.signal]) })[0],
  );
  await expect(add("ada", "pdf")[0]).rejects.toMatchObject({ code: "rate_limited" });
  add("bob", "read");
  expect(await later()).toEqual(["ada pdf", "bob read"]);

  stop.abort();
  for (const task of await Promise.allSettled(waiting)) expect(task.status).toBe("rejected");
  add("ada", "list");
  expect(await later()).toContain("ada list");
});
