import { expect, test } from "vitest";
import { takeSelectors } from "./take-selectors";

const taken = { page: {}, search: {} };

test.each([
  [
    { page: 2, search: "fee" },
    { page: 2, search: "fee" },
  ],
  [{ page: 2, sheet: "", filter: [], history: false, point: {}, node: undefined, step: null }, { page: 2 }],
  [{ offset: 0, search: "" }, {}],
])("of %j the format gets %j", (given, meant) => {
  expect(takeSelectors(given, taken, "a.pdf")).toEqual(meant);
});

test.each([
  [{ sheet: "Costs", page: 1 }, '`sheet` cannot be used with "a.pdf", which takes `page`, `search`.'],
  [{ offset: 5, step: 0 }, "`offset`, `step` cannot be used"],
  [{ history: true }, "`history` cannot be used"],
])("%j is refused", (given, message) => {
  expect(() => takeSelectors(given, taken, "a.pdf")).toThrow(message);
});

test("a format that takes an offset gets 0, and one that takes nothing says so", () => {
  expect(takeSelectors({ offset: 0 }, { offset: {} }, "a.txt")).toEqual({ offset: 0 });
  expect(() => takeSelectors({ page: 1 }, {}, "a.png")).toThrow("takes no selectors");
});
