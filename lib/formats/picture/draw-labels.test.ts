import { expect, test } from "vitest";
import { drawLabels } from "./draw-labels";

const room = (name, radius) => ({ at: [500, 500, 0], radius, width: 4 * radius, lines: [name] });
const draw = (labels, zoom = 1) => drawLabels(labels, { zoom, scale: zoom, project: (at) => at.map((x) => x * zoom) });
const heightOf = (svg) => Number(/ y="([\d.]+)"/.exec(svg)[1]);

test("the name of a zone makes way for that of a room in its middle", () => {
  const [office, zone] = draw([room("Zone", 200), room("Office", 30)]);
  expect([office, zone]).toEqual([expect.stringContaining("Office"), expect.stringContaining("Zone")]);
  expect(heightOf(zone) - heightOf(office)).toBeGreaterThan(22);
});

test("a room that is too small for its name has it in a larger picture", () => {
  expect(draw([room("WC", 6)])).toEqual([]);
  expect(draw([room("WC", 6)], 2)).toEqual([expect.stringContaining("WC")]);
});
