import { expect, test } from "vitest";
import { advance, initialField } from "./conduction.ts";

const steel = { conductivity: 45, heatCapacity: 7850 * 480, initialTemperature: 20, thickness: 0.1, height: 1 };
const flat = { ...steel, innerRadius: Number.POSITIVE_INFINITY, across: 8, up: 2 };

function run(wall, seconds, steps) {
  let field = initialField(wall);
  for (let step = 0; step < steps; step++) field = advance(wall, field, seconds / steps);
  return field;
}

/** The nth root of λ tan λ = Bi. */
function eigenvalue(biot, n) {
  let [low, high] = [n * Math.PI, (n + 0.5) * Math.PI];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    if (middle * Math.tan(middle) > biot) high = middle;
    else low = middle;
  }
  return low;
}

test.each([90, 450, 1800])("after %d s, a heated plane wall is within 0.5 K of the series solution", (seconds) => {
  const wall = { ...flat, inside: () => ({ temperature: 300, film: 1500 }), outside: { temperature: 20, film: 0 } };
  const biot = (1500 * wall.thickness) / wall.conductivity;
  const fourier = ((wall.conductivity / wall.heatCapacity) * seconds) / wall.thickness ** 2;

  for (const [node, temperature] of run(wall, seconds, 1000)[0].entries()) {
    const fromInsulatedFace = 1 - node / wall.across;
    const terms = Array.from({ length: 30 }, (_, n) => {
      const root = eigenvalue(biot, n);
      const weight = (4 * Math.sin(root)) / (2 * root + Math.sin(2 * root));
      return weight * Math.exp(-(root ** 2) * fourier) * Math.cos(root * fromInsulatedFace);
    });
    expect(temperature).toBeCloseTo(300 - 280 * terms.reduce((sum, term) => sum + term), 0);
  }
});

test("a thick cylinder settles to the logarithmic profile", () => {
  const fluids = { inside: () => ({ temperature: 300, film: 1500 }), outside: { temperature: 20, film: 400 } };
  const resistanceTo = (radius) => 1 / (1500 * 0.1) + Math.log(radius / 0.1) / 45;
  const flow = 280 / (resistanceTo(0.2) + 1 / (400 * 0.2));
  for (const [node, temperature] of run({ ...flat, ...fluids, innerRadius: 0.1 }, 1e6, 50)[0].entries()) {
    expect(temperature).toBeCloseTo(300 - flow * resistanceTo(0.1 + (node / 8) * 0.1), 1);
  }
});

test("above the liquid, a thin wall settles to the profile of a fin", () => {
  const inside = (z) => ({ temperature: 300, film: z === 0 ? 1e5 : 0 });
  const wall = { ...flat, thickness: 0.01, height: 0.2, across: 1, up: 20, inside };
  const field = run({ ...wall, outside: { temperature: 20, film: 25 } }, 20_000, 4000);
  const decay = Math.sqrt(25 / (45 * 0.01));
  const excess = (level) => field[level][0] - 20;
  expect(excess(20) / excess(5)).toBeCloseTo(1 / Math.cosh(decay * 0.15), 2);
});
