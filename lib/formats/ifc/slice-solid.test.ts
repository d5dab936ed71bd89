import { ExtrudeGeometry, Matrix4, Plane, Shape, Triangle, Vector2, Vector3 } from "three";
import { expect, test } from "vitest";
import { cornersOf, sliceSolid } from "./slice-solid";

const square = (half) => new Shape([-1, 1, 1, -1].map((x, corner) => new Vector2(x * half, corner < 2 ? -half : half)));

// A duct 4 wide and 10 long, with a bore 2 wide.
const profile = Object.assign(square(2), { holes: [square(1)] });
const { array: positions, count } = new ExtrudeGeometry(profile, { depth: 10, bevelEnabled: false }).attributes
  .position;
const duct = { positions, indices: [...Array(count).keys()], transform: new Matrix4() };

function filledArea(solid, normal, level) {
  const { fill } = sliceSolid(solid, new Plane(new Vector3(...normal), -level));
  let area = 0;
  for (let at = 0; at < fill.length; at += 3) area += new Triangle(...fill.slice(at, at + 3)).getArea();
  return area;
}

test.each([
  ["across, leaving the bore open", [0, 0, 1], 3, 12],
  ["along the bore", [1, 0, 0], 0, 20],
  ["along a wall", [0, 1, 0], 1.5, 40],
  ["past its end", [0, 0, 1], 11, 0],
])("fills a duct cut %s", (_name, normal, level, area) => {
  expect(filledArea(duct, normal, level)).toBeCloseTo(area, 3);
});

test("a solid is cut where its transform puts it", () => {
  const moved = { ...duct, transform: new Matrix4().makeRotationZ(0.4).setPosition(100, 0, 20) };
  expect(filledArea(moved, [0, 0, 1], 25)).toBeCloseTo(12, 3);
});

test("a cut has the solid's corners, and none where it crosses the diagonal of a face", () => {
  const { outline } = sliceSolid(duct, new Plane(new Vector3(0, 0, 1), -3));
  const corners = cornersOf(outline).map(({ x, y }) => `${Math.abs(x)} ${Math.abs(y)}`);
  expect([outline.length, corners.sort()]).toEqual([32, [...Array(4).fill("1 1"), ...Array(4).fill("2 2")]]);
});
