import { expect, test } from "vitest";
import { roundTicks } from "./format-number";

test.each([
  [293.15, 913.15, "400 600 800"],
  [0, 1.0000000000000018, "0 0.2 0.4 0.6 0.8 1"],
  [0, 1214947, "0 0.25e6 0.5e6 0.75e6 1e6"],
  [-8e-5, 8e-5, "-5e-5 0 5e-5"],
  [300.001, 300.002, "300.001 300.0012 300.0014 300.0016 300.0018 300.002"],
])("a legend from %d to %d has round ticks", (min, max, labels) => {
  const ticks = roundTicks({ min, max });
  expect(ticks.map(({ label }) => label).join(" ")).toBe(labels);
  for (const { share, label } of ticks) expect(share).toBeCloseTo((Number(label) - min) / (max - min), 6);
});
