import { type Loader, parse, View, type ViewOptions } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile } from "vega-lite";
import type { Chart } from "@/lib/contract/chart";
import { type ChartLook, chartSpec } from "./chart-spec";

const refuse = () => Promise.reject(new Error("Charts load nothing."));
const loader: Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

/** Expressions are interpreted, not compiled, so the page needs no `unsafe-eval`. */
export function createView(chart: Chart, look: ChartLook, options: ViewOptions) {
  const runtime = parse(compile(chartSpec(chart, look)).spec, undefined, { ast: true });
  return new View(runtime, { ...options, expr: expressionInterpreter, loader });
}
