import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { type AgentContext, defineAgent } from "vitrine/agent";
import { BILL_OF_QUANTITIES } from "../modeller/bill-of-quantities.ts";
import { readDimensions } from "../modeller/read-dimensions.ts";
import { withTemporaryFile } from "../with-temporary-file.ts";
import { advance, type Field, initialField } from "./conduction.ts";
import { type HeatCase, heatCase } from "./heat-case.ts";
import { writeExodus } from "./write-exodus.ts";

const OUTPUT_STEPS = 20;
const STEPS_PER_OUTPUT = 50;

export const solver = defineAgent({
  name: "solver",
  description: "Solves transient heat conduction through the wall of a vessel or building made by the modeller.",
  skills: [
    {
      name: "Transient conduction",
      description:
        "Name the modeller's bill of quantities or IFC file. params: insideTemperature and outsideTemperature in °C, durationSeconds.",
      examples: ["Fill it with oil at 300 °C for 30 min"],
    },
  ],
  async run(context) {
    const dimensions = await findDimensions(context);
    const problem = heatCase(dimensions, context.params, context.message);
    const steps = await solve(problem, context);

    const exodus = writeExodus(problem.wall, problem.sweep, steps);
    await withTemporaryFile("heat.exo", exodus, (path) => context.sendFile({ path, tags: ["exodus"] }));
    const rows = steps.map(({ seconds, field }) => [seconds, ...summarise(field).map((value) => value.toFixed(3))]);
    const csv = ["time_s,inner_face_c,outer_face_c,min_c,max_c", ...rows, ""].join("\n");
    await withTemporaryFile("history.csv", csv, (path) => context.sendFile({ path }));
    await context.sendArtifactReference({
      name: "Numerical Heat Transfer and Fluid Flow",
      description:
        "The method: fully implicit finite volumes, solved by the tridiagonal algorithm one direction at a time.",
      metadata: { source: "S. V. Patankar, Hemisphere, 1980", section: "Chapter 4, Heat Conduction" },
    });

    const [inner, outer] = summarise(steps.at(-1)?.field ?? []).map((value) => value.toFixed(1));
    const { inside, outside } = problem.wall;
    const conditions = `${inside(0).temperature} °C within and ${outside.temperature} °C around it`;
    return `After ${problem.durationSeconds} s with ${conditions}, the foot of the wall is at ${inner} °C inside and ${outer} °C outside.`;
  },
});

/** From the files that were named or, if none was, from the newest bill of quantities in the conversation. */
async function findDimensions({ artifactIds, artifacts, getArtifactFilePath }: AgentContext) {
  const named = artifacts.filter((entry) => artifactIds.includes(entry.artifact_id));
  const source =
    artifactIds.length > 0
      ? named.find((entry) => entry.metadata?.dimensions || entry.mime_type === "application/json")
      : artifacts.findLast((entry) => entry.json_type === BILL_OF_QUANTITIES);
  // Falling back on another model would record the named file as the source of results that are not its own.
  if (!source && artifactIds.length > 0) {
    const names = named.map((entry) => entry.name).join(", ") || "the named file";
    throw new Error(
      `I cannot read dimensions from ${names}. Name an IFC file or a bill of quantities from the modeller.`,
    );
  }
  if (!source) throw new Error("There are no dimensions to work from. Ask the modeller for a model first.");

  const holder = source.metadata?.dimensions
    ? source.metadata
    : JSON.parse(await readFile(await getArtifactFilePath(source.artifact_id), "utf8"));
  const dimensions = readDimensions(Object(holder?.dimensions), "");
  if ("question" in dimensions) throw new Error(`${source.name} holds no dimensions of a vessel or a building.`);
  return dimensions;
}

async function solve({ wall, durationSeconds }: HeatCase, { signal, sendStatusUpdate }: AgentContext) {
  const stepSeconds = durationSeconds / OUTPUT_STEPS / STEPS_PER_OUTPUT;
  let field = initialField(wall);
  const steps = [{ seconds: 0, field }];
  for (let output = 1; output <= OUTPUT_STEPS; output++) {
    for (let step = 0; step < STEPS_PER_OUTPUT; step++) field = advance(wall, field, stepSeconds);
    const seconds = (output * durationSeconds) / OUTPUT_STEPS;
    steps.push({ seconds, field });
    if (output % 5 === 0) await sendStatusUpdate({ message: `Solved ${seconds} s of ${durationSeconds} s` });
    await setImmediate(undefined, { signal });
  }
  return steps;
}

/** The two faces at the foot of the wall, then the extremes of all of it. */
function summarise(field: Field) {
  const foot = field[0] ?? [];
  return [...foot.slice(0, 1), ...foot.slice(-1), Math.min(...field.flat()), Math.max(...field.flat())];
}
