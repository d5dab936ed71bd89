import type { Chart } from "@/lib/contract/chart";

// Vega turns a specification's texts into expressions, and its parser takes a text such as "constructor" or "if" for a
// name. So users' texts are values of parameters, to which the specification refers.

const textsOf = ({ title, x, y, legend }: Chart) => ({ title, x: x.label, y: y.label, legend });

export const textParameters = (chart: Chart) =>
  Object.entries(textsOf(chart)).map(([name, value]) => ({ name: `${name}Text`, value }));

/** Null for an empty text, which then takes no room. */
export const textReference = (chart: Chart, name: keyof ReturnType<typeof textsOf>) =>
  textsOf(chart)[name] ? { signal: `${name}Text` } : null;
