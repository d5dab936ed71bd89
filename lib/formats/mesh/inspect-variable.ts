import type { VariableLocation } from "@/lib/contract/mesh";
import { checkStep, type Extremes, extremesOf, type Model, rangeOf, readAll, readHistory, stepCount } from "./model";
import { describePlace, findPlace, type PlaceSelector } from "./places";
import { findVariable, type Variable } from "./variables";

export type VariableSelector = PlaceSelector & {
  variable: string;
  location?: VariableLocation;
  step?: number;
  history?: boolean;
  /** The first step of the page of history. */
  offset?: number;
};

const HISTORY_PAGE = 200;

function pageOf<Row>(model: Model, rows: Row[], offset = 0) {
  const end = offset + HISTORY_PAGE;
  const history = rows
    .slice(offset, end)
    .map((row, at) => ({ step: offset + at, time: model.times[offset + at], ...row }));
  return { history, nextOffset: end < rows.length ? end : undefined };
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

function throughTime(model: Model, variable: Variable, offset: number | undefined) {
  const steps = Array.from({ length: stepCount(model) }, (_, step) => extremesOf(readAll(model, variable, step)));
  return {
    overall: overallOf(model, steps, (index) => describePlace(model, variable.location, index)),
    ...pageOf(model, steps.map(rangeOf), offset),
  };
}

function atPlace(model: Model, variable: Variable, step: number, selector: VariableSelector) {
  const { index, ...nearness } =
    variable.location === "global" ? { index: 0 } : findPlace(model, variable.location, selector);
  const at =
    variable.location === "global" ? undefined : { ...describePlace(model, variable.location, index), ...nearness };
  const value = variable.read(step, index, 1)[0];
  if (!selector.history) return { at, value };
  const values = readHistory(model, variable, index);
  const steps = values.map((one) => extremesOf(Float64Array.of(one)));
  const rows = values.map((one) => ({ value: one }));
  return { at, value, overall: overallOf(model, steps, () => ({})), ...pageOf(model, rows, selector.offset) };
}

/** A variable's range at a step and where its extremes lie; on request, the same through time or at one place. */
export function inspectVariable(model: Model, selector: VariableSelector) {
  const variable = findVariable(model.variables, selector.variable, selector.location);
  const step = checkStep(model, selector.step);
  const extremes = extremesOf(readAll(model, variable, step));
  const placeOf = (value: number, index: number) => ({ value, ...describePlace(model, variable.location, index) });
  const result = {
    variable: variable.name,
    location: variable.location,
    derived: variable.from && { quantity: variable.part, from: variable.from },
    step,
    time: model.times[step],
    range: rangeOf(extremes) ?? null,
    extremes: extremes && {
      min: placeOf(extremes.min, extremes.minIndex),
      max: placeOf(extremes.max, extremes.maxIndex),
    },
  };
  const hasPlace = (selector.node ?? selector.element ?? selector.point) !== undefined;
  if (hasPlace || variable.location === "global") return { ...result, ...atPlace(model, variable, step, selector) };
  return selector.history ? { ...result, ...throughTime(model, variable, selector.offset) } : result;
}
