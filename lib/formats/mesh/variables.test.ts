import * as fc from "fast-check";
import { expect, test } from "vitest";
import { principal } from "./tensors";
import { findVariable, listVariables } from "./variables";

const list = (names, dimension = 3) =>
  listVariables({
    dimension,
    fields: names.split(" ").map((name, at) => ({ name, location: "nodal", read: () => Float64Array.of(at + 3) })),
  });
const derivedOf = (variables) => variables.all.filter((variable) => variable.from).map((variable) => variable.name);

test.each(["disp_x disp_y", "displ_x displ_y", "DISPLX DISPLY", "DisplacementX DisplacementY", "disp_r disp_z"])(
  "%s is a displacement with a magnitude",
  (names) => {
    const variables = list(names);
    expect(variables.vectors).toMatchObject([{ components: names.split(" "), isDisplacement: true }]);
    expect(variables.all.at(-1).read(0, 0, 1)[0]).toBe(5);
  },
);

test("a solid's tensor needs all six components, and a plane one three", () => {
  expect(derivedOf(list("s_xx s_yy s_xy"))).toEqual([]);
  expect(derivedOf(list("s_xx s_yy s_xy", 2))).toEqual([
    "s_von_mises",
    "s_max_principal",
    "s_mid_principal",
    "s_min_principal",
  ]);
  expect(derivedOf(list("SIGXX SIGYY SIGZZ SIGXY SIGYZ SIGZX"))).toContain("SIG_von_mises");
});

test("a repeated name stays within reach", () => {
  const variables = list("u u");
  expect(["u", "u#2"].map((name) => findVariable(variables, name).read(0, 0, 1)[0])).toEqual([3, 4]);
});

test("principal values are in order and keep the tensor's invariants", () => {
  const component = fc.integer({ min: -100, max: 100 });
  const property = fc.property(fc.array(component, { minLength: 6, maxLength: 6 }), (tensor) => {
    const [xx, yy, zz, xy, yz, zx] = tensor;
    const [a, b, c] = [0, 1, 2].map((rank) => principal(rank)(...tensor));
    expect(a + 1e-5 >= b && b + 1e-5 >= c).toBe(true);
    expect(a + b + c).toBeCloseTo(xx + yy + zz, 6);
    expect(a * a + b * b + c * c).toBeCloseTo(xx ** 2 + yy ** 2 + zz ** 2 + 2 * (xy ** 2 + yz ** 2 + zx ** 2), 4);
    expect(a * b * c).toBeCloseTo(xx * yy * zz + 2 * xy * yz * zx - xx * yz ** 2 - yy * zx ** 2 - zz * xy ** 2, 2);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
