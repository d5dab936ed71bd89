import { type Loader, parse, View, type ViewOptions } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile } from "vega-lite";
import type { Chart } from "@/lib/contract/chart";
import { type ChartLook, chartSpec } from "./chart-spec";

const refuse = () => Promise.reject(new Error("Charts load nothing."));
const loader: Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

/**
 * Vega looks text up in plain objects, and its parser takes even a quoted `if` or `constructor` for a name. A space
 * after such a word, which is not drawn, makes it ordinary text.
 */
function withInertWords(value: unknown): unknown {
  if (typeof value === "string") return value === "if" || value in Object.prototype ? `${value} ` : value;
  if (Array.isArray(value)) return value.map(withInertWords);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withInertWords(item)]));
}

/** Expressions are interpreted, not compiled, so the page needs no `unsafe-eval`. */
export function createView(chart: Chart, look: ChartLook, options: ViewOptions) {
  const runtime = parse(compile(chartSpec(withInertWords(chart) as Chart, look)).spec, undefined, { ast: true });
  return new View(runtime, { ...options, expr: expressionInterpreter, loader });
}
