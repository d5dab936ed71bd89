import type { MeshLine, VariableLocation } from "@/lib/contract/mesh";
import { AppError } from "@/lib/errors";
import { checkStep, type Extremes, extremesOf, type Model, rangeOf, readAll, readHistory, stepCount } from "./model";
import { describePlace, findPlace, type PlaceSelector } from "./places";
import type { Region } from "./regions";
import { sampleLine } from "./sample-line";
import { findVariable, type Variable } from "./variables";

export type VariableSelector = PlaceSelector & {
  variable: string;
  location?: VariableLocation;
  step?: number;
  history?: boolean;
  line?: MeshLine;
  /** The first step of the page of history. */
  offset?: number;
};

const HISTORY_PAGE = 200;

export const hasPlace = ({ node, element, point }: PlaceSelector) => (node ?? element ?? point) !== undefined;

function pageOf<Row>(model: Model, rowAt: (step: number) => Row, offset = 0) {
  const end = Math.min(offset + HISTORY_PAGE, stepCount(model));
  const steps = Array.from({ length: Math.max(0, end - offset) }, (_, at) => offset + at);
  const history = steps.map((step) => ({ step, time: model.times[step], ...rowAt(step) }));
  return { history, nextOffset: end < stepCount(model) ? end : undefined };
}

/** The steps with the lowest and the highest value: the earliest, where several tie. */
function overallOf(model: Model, steps: (Extremes | undefined)[], describe: (index: number) => object) {
  const at = (bound: "min" | "max") => {
    const step = extremesOf(Float64Array.from(steps, (extremes) => extremes?.[bound] ?? NaN))?.[`${bound}Index`];
    if (step === undefined) return undefined;
    const extremes = steps[step]!;
    return { value: extremes[bound], step, time: model.times[step], ...describe(extremes[`${bound}Index`]) };
  };
  return { min: at("min"), max: at("max") };
}

function throughTime(model: Model, variable: Variable, region: Region, offset: number | undefined) {
  const { location } = variable;
  const read = (step: number) => region.restrict(readAll(model, variable, step), location);
  const steps = Array.from({ length: stepCount(model) }, (_, step) => extremesOf(read(step)));
  return {
    overall: overallOf(model, steps, (index) => describePlace(model, location, index)),
    ...pageOf(model, (step) => ({ ...rangeOf(steps[step]), mean: region.mean(read(step), location)?.mean }), offset),
  };
}

function atPlace(model: Model, variable: Variable, step: number, selector: VariableSelector, values: Float64Array) {
  const { location } = variable;
  const { index, ...nearness } = location === "global" ? { index: 0 } : findPlace(model, location, selector);
  const at = location === "global" ? undefined : { ...describePlace(model, location, index), ...nearness };
  const value = variable.read(step, index, 1)[0];
  if (Number.isNaN(values[index]) && !Number.isNaN(value)) {
    throw new AppError("invalid_request", "That place is not in that block. Leave out `block`.");
  }
  if (!selector.history) return { at, value };
  const history = readHistory(model, variable, index);
  const steps = history.map((one) => extremesOf(Float64Array.of(one)));
  const page = pageOf(model, (each) => ({ value: history[each] }), selector.offset);
  return { at, value, overall: overallOf(model, steps, () => ({})), ...page };
}

/** A variable's range and mean at a step, and where its extremes lie; on request through time, at a place or on a line. */
export function inspectVariable(model: Model, region: Region, selector: VariableSelector) {
  const variable = findVariable(model.variables, selector.variable, selector.location);
  const { location } = variable;
  const step = checkStep(model, selector.step);
  const values = region.restrict(readAll(model, variable, step), location);
  const extremes = extremesOf(values);
  const placeOf = (value: number, index: number) => ({ value, ...describePlace(model, location, index) });
  const result = {
    variable: variable.name,
    location,
    derived: variable.from && { quantity: variable.part, from: variable.from },
    step,
    time: model.times[step],
    range: rangeOf(extremes) ?? null,
    extremes: extremes && {
      min: placeOf(extremes.min, extremes.minIndex),
      max: placeOf(extremes.max, extremes.maxIndex),
    },
    notes: [] as string[],
  };

  if (selector.line) {
    if (selector.history || hasPlace(selector)) {
      throw new AppError(
        "invalid_request",
        "`line` is for one step. Leave out `history`, `node`, `element` and `point`.",
      );
    }
    const line = sampleLine(model, { variable, step, blocks: region.blocks }, selector.line);
    const missing = line.filter(({ value }) => value === null).length;
    const note = `${missing} of the ${line.length} points lie outside the elements that have this variable.`;
    return { ...result, line, notes: missing > 0 ? [note] : [] };
  }
  if (hasPlace(selector) || location === "global")
    return { ...result, ...atPlace(model, variable, step, selector, values) };

  const weighed = region.mean(values, location);
  if (weighed?.isMixed) result.notes.push(`The mean is by ${weighed.by}, and leaves out elements of lower dimension.`);
  const mean = weighed && { mean: weighed.mean, meanOver: { [weighed.by]: weighed.size } };
  return { ...result, ...mean, ...(selector.history && throughTime(model, variable, region, selector.offset)) };
}
