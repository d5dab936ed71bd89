import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { callAgent } from "../test/support/call-agent";
import { BILL_OF_QUANTITIES } from "./modeller/bill-of-quantities.ts";
import { modeller } from "./modeller/modeller.ts";
import { readDimensions } from "./modeller/read-dimensions.ts";
import { heatCase } from "./solver/heat-case.ts";
import { solver } from "./solver/solver.ts";

// The independent readers are optional: each variable names a Python that has one.
const ifcPython = process.env.IFCOPENSHELL_PYTHON ?? "python3";
const vtkPython = process.env.VTK_PYTHON ?? "python3";
const has = (python, module) =>
  spawnSync(python, ["-c", `import importlib.util as u; assert u.find_spec("${module}")`]).status === 0;

const folder = mkdtempSync(path.join(tmpdir(), "vitrine-examples-"));
const servers = {};
beforeAll(async () => {
  for (const agent of [modeller, solver])
    servers[agent.name] = await agent.listen({ env: { Artifacts__CacheDir: folder } });
});
afterAll(async () => {
  for (const server of Object.values(servers)) await server.close();
  rmSync(folder, { recursive: true });
});

async function ask(name, request) {
  const { outcome, parts, progress } = callAgent(servers[name], request);
  return { ...(await outcome), parts, progress };
}

/** Not synchronous: the agents run in this process, and would drop idle connections just as the next test uses them. */
async function readWith(python, script, part) {
  const file = path.join(folder, part.name);
  writeFileSync(file, part.body.bytes);
  const { stdout } = await promisify(execFile)(python, [
    path.join(import.meta.dirname, "../test/support", script),
    file,
  ]);
  return JSON.parse(stdout);
}

const vessel = { shape: "vessel", diameter: 2, height: 4, wallThickness: 0.12 };
const building = { shape: "building", length: 12, width: 8, storeys: 3, storeyHeight: 3, wallThickness: 0.3 };
const solve = (dimensions) => {
  const bill = { artifact_id: "bill", mime_type: "application/json", json_body: { dimensions } };
  return ask("solver", { data: { artifact_id: "bill", artifacts: [bill] } });
};

test.each([
  ["A vessel with diameter 2 m, height 4 m and a 120 mm wall", vessel],
  ["a tank 200 cm across and 4m tall, wall thickness 0,12", vessel],
  ["Diameter 2 metres, 4 meters high, 120 millimetres thick", vessel],
  ["A building 12 m long and 8 m wide with 3 storeys", building],
  ["3-storey office, length=12 width=8", building],
])("the modeller understands %j", (text, dimensions) => expect(readDimensions({}, text)).toEqual(dimensions));

test.each([
  ["Fill it with oil at 250 °C for 30 min", 250, 1800],
  ["water at 90C for 2 hrs", 90, 7200],
  ["Heat it to 500 degrees Celsius over 1 minute", 500, 60],
])("the solver understands %j", (text, temperature, durationSeconds) => {
  const problem = heatCase(vessel, {}, text);
  expect([problem.wall.inside(0).temperature, problem.durationSeconds]).toEqual([temperature, durationSeconds]);
});

test("the solver refuses a file that it cannot read, and does not solve an earlier model in its place", async () => {
  const earlier = { artifact_id: "bill", json_type: BILL_OF_QUANTITIES, json_body: { dimensions: vessel } };
  const house = { artifact_id: "house", name: "house.ifc", mime_type: "model/ifc", uri: "artifact:house" };
  const { state, text } = await ask("solver", { data: { artifact_id: "house", artifacts: [earlier, house] } });
  expect([state, text]).toEqual(["failed", expect.stringContaining("cannot read dimensions from house.ifc")]);
});

test("the solver refuses another scale of temperature", () => {
  expect(() => heatCase(vessel, {}, "oil at 300 °F")).toThrow("°C");
});

test("the modeller asks for what is missing, and refuses what is absurd", async () => {
  const asked = await ask("modeller", { text: "A vessel, diameter 2 m" });
  expect(asked.state).toBe("input-required");
  const { parts } = await ask("modeller", { text: "4 m tall", thread: asked.thread });
  expect(parts[1].body.json.dimensions).toMatchObject({ diameter: 2, height: 4 });
  expect(await ask("modeller", { data: { diameter: -1 } })).toMatchObject({
    state: "failed",
    text: expect.stringMatching(/diameter must be/),
  });
});

test.skipIf(!has(ifcPython, "ifcopenshell")).each([vessel, building])(
  "IfcOpenShell finds the $shape valid, and measures the volumes of its bill",
  async (dimensions) => {
    const [model, bill] = (await ask("modeller", { data: dimensions })).parts;
    const { problems, volumes } = await readWith(ifcPython, "measure-ifc.py", model);
    expect(problems).toEqual([]);
    expect(Object.keys(volumes)).toHaveLength(bill.body.json.items.length);
    // Its circles are polygons, so they come out a little smaller.
    for (const item of bill.body.json.items) expect(volumes[item.type] / item.volumeM3).toBeCloseTo(1, 1);
  },
);

test("the solver reports progress, and returns a mesh, a history and a citation", async () => {
  const { state, parts, progress } = await solve(vessel);
  expect(state).toBe("completed");
  expect(progress.at(-1)).toBe("Solved 1800 s of 1800 s");
  expect(parts.map((part) => part.tags)).toEqual([["exodus"], [], ["citation"]]);
  expect(String(parts[1].body.bytes).trim().split("\n")).toHaveLength(22);
});

test.skipIf(!has(vtkPython, "vtkmodules")).each([
  [vessel, 0.75 * Math.PI * (1.12 ** 2 - 1) * 4],
  [building, 0.75 * (12 * 8 - 11.4 * 7.4) * 9],
])(
  "VTK reads the result for the $shape, with the wall's volume and the history's range",
  async (dimensions, volume) => {
    const [mesh, history] = (await solve(dimensions)).parts;
    const read = await readWith(vtkPython, "measure-exodus.py", mesh);
    const [min, max] = String(history.body.bytes).trim().split("\n").at(-1).split(",").slice(-2).map(Number);
    expect(read).toMatchObject({ steps: 21, range: [expect.closeTo(min, 2), expect.closeTo(max, 2)] });
    expect(read.smallestCell).toBeGreaterThan(0);
    expect(read.volume / volume).toBeCloseTo(1, 2);
  },
);
