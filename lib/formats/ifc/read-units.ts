import type { IfcSummary } from "@/lib/contract/ifc";
import { numberOf, type StepEntity, type StepFile, stringOrNull } from "./step-file";

export type Unit = { name: string; symbol: string; toSi: number };
/** By unit type, such as LENGTHUNIT. */
export type ProjectUnits = Map<string, Unit>;

const prefixes: Record<string, [symbol: string, factor: number]> = {
  GIGA: ["G", 1e9],
  MEGA: ["M", 1e6],
  KILO: ["k", 1e3],
  HECTO: ["h", 1e2],
  DECA: ["da", 10],
  DECI: ["d", 0.1],
  CENTI: ["c", 1e-2],
  MILLI: ["m", 1e-3],
  MICRO: ["µ", 1e-6],
  NANO: ["n", 1e-9],
};

const symbols: Record<string, string> = {
  METRE: "m",
  SQUARE_METRE: "m²",
  CUBIC_METRE: "m³",
  GRAM: "g",
  SECOND: "s",
  RADIAN: "rad",
  DEGREE: "°",
  DEGREE_CELSIUS: "°C",
  KELVIN: "K",
  NEWTON: "N",
  PASCAL: "Pa",
  JOULE: "J",
  WATT: "W",
  VOLT: "V",
  AMPERE: "A",
  HERTZ: "Hz",
  LUMEN: "lm",
  LUX: "lx",
  FOOT: "ft",
  INCH: "in",
  SQUARE_FOOT: "ft²",
  CUBIC_FOOT: "ft³",
};

const MAX_CONVERSION_STEPS = 8;

export function readProjectUnits(step: StepFile, project: StepEntity | undefined): ProjectUnits {
  const [assignment] = step.follow(project?.attributes[8]);
  const units: ProjectUnits = new Map();
  for (const entity of step.follow(assignment?.attributes[0])) {
    const unit = readUnit(step, entity);
    const unitType = stringOrNull(entity.attributes[1]);
    if (unit && unitType && !units.has(unitType)) units.set(unitType, unit);
  }
  return units;
}

export function summariseUnits(units: ProjectUnits): IfcSummary["units"] {
  return {
    length: units.get("LENGTHUNIT")?.name,
    area: units.get("AREAUNIT")?.name,
    volume: units.get("VOLUMEUNIT")?.name,
    mass: units.get("MASSUNIT")?.name,
    angle: units.get("PLANEANGLEUNIT")?.name,
    metresPerLengthUnit: units.get("LENGTHUNIT")?.toSi ?? 1,
  };
}

/** A product of named units, such as W/(m²·K). */
function readDerivedUnit(step: StepFile, entity: StepEntity): Unit | undefined {
  const [above, below]: [string[], string[]] = [[], []];
  let toSi = 1;
  for (const { attributes } of step.follow(entity.attributes[0])) {
    const unit = readNamedUnit(step, step.follow(attributes[0])[0]);
    const exponent = numberOf(attributes[1]);
    if (!unit || !exponent) return undefined;
    const power = String(Math.abs(exponent)).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
    (exponent > 0 ? above : below).push(power === "¹" ? unit.symbol : unit.symbol + power);
    toSi *= unit.toSi ** exponent;
  }
  const divisor = below.length > 1 ? `(${below.join("·")})` : below[0];
  const symbol = divisor ? `${above.join("·") || 1}/${divisor}` : above.join("·");
  return { name: symbol, symbol, toSi };
}

export function readUnit(step: StepFile, entity: StepEntity | undefined): Unit | undefined {
  return entity?.type === "IFCDERIVEDUNIT" ? readDerivedUnit(step, entity) : readNamedUnit(step, entity);
}

function readNamedUnit(step: StepFile, entity: StepEntity | undefined, depth = 0): Unit | undefined {
  if (entity?.type === "IFCSIUNIT") {
    const prefix = stringOrNull(entity.attributes[2]) ?? "";
    const name = stringOrNull(entity.attributes[3]) ?? "";
    const [prefixSymbol, factor] = prefixes[prefix] ?? ["", 1];
    return {
      name: name.replace(/^(SQUARE_|CUBIC_)?/, (power) => power + prefix),
      symbol: name in symbols ? prefixSymbol + symbols[name] : (prefix + name).toLowerCase(),
      toSi: factor ** (name.startsWith("SQUARE_") ? 2 : name.startsWith("CUBIC_") ? 3 : 1),
    };
  }
  if (!entity?.type.startsWith("IFCCONVERSIONBASEDUNIT") || depth > MAX_CONVERSION_STEPS) return undefined;

  const label = stringOrNull(entity.attributes[2]) ?? "";
  const name = label.toUpperCase().replaceAll(" ", "_");
  const [measure] = step.follow(entity.attributes[3]);
  const base = readNamedUnit(step, step.follow(measure?.attributes[1])[0], depth + 1);
  return { name, symbol: symbols[name] ?? label, toSi: (numberOf(measure?.attributes[0]) ?? 1) * (base?.toSi ?? 1) };
}
