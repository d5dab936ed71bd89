import type { Field } from "./mesh";

/** The components of one vector, tensor or other array, by lower-case label: "x", "xy", "3". */
export type FieldGroup = { name: string; location: Field["location"]; isArray: boolean; parts: Map<string, Field> };

const arrayLabels: Record<number, string> = {
  2: "x y",
  3: "x y z",
  6: "xx yy zz xy yz xz",
  9: "xx xy xz yx yy yz zx zy zz",
};

/** A file's own labels are used when they tell the components apart. */
function labelsOf(components: Field[]): string[] {
  const given = components.map((field) => field.component?.label?.toLowerCase() ?? "");
  if (new Set(["", ...given]).size > given.length) return given;
  return arrayLabels[components.length]?.split(" ") ?? components.map((_, index) => String(index));
}

function groupArrays(fields: Field[]): FieldGroup[] {
  return fields.flatMap(({ name, location, component }, at) => {
    if (component?.index !== 0) return [];
    const components = fields.slice(at, at + component.count);
    const parts = new Map(labelsOf(components).map((label, index) => [label, components[index]!]));
    return [{ name, location, isArray: true, parts }];
  });
}

/** Finds `stress_xx`, `DISPLX`, `VelocityX` and `stress_xx_1` among fields that were stored one by one. */
function groupByName(fields: Field[], pattern: RegExp): FieldGroup[] {
  const groups = new Map<string, FieldGroup>();
  for (const field of fields) {
    const [, stem, label, suffix = ""] = pattern.exec(field.name) ?? [];
    if (!stem || !label) continue;
    const { location } = field;
    const group = groups.get(location + stem + suffix) ?? {
      name: stem + suffix,
      location,
      isArray: false,
      parts: new Map(),
    };
    groups.set(location + stem + suffix, group);
    if (!group.parts.has(label.toLowerCase())) group.parts.set(label.toLowerCase(), field);
  }
  return [...groups.values()];
}

/** A solid needs all six components; a plane or shell model may leave out those across it, which are then zero. */
export function isTensor({ parts }: FieldGroup, isSolid: boolean): boolean {
  const needed = isSolid ? ["xx", "yy", "zz", "xy", "yz", "zx"] : ["xx", "yy", "xy"];
  return needed.every((label) => parts.has(label) || parts.has(transposed(label)));
}

export const transposed = (label: string) => `${label[1]}${label[0]}`;

export const isDisplacement = (name: string) => /^(nodal[ _]?)?dis(p|pl|placements?)?$/i.test(name);

/** The labels of a vector's components along x, y and z, as far as it has them. Axisymmetric models use r and z. */
export function axesOf({ name, parts }: FieldGroup): string[] | undefined {
  const fits = ["xyz", "xy", "rz", ...(isDisplacement(name) ? ["x"] : [])].find((labels) =>
    [...labels].every((label) => parts.has(label)),
  );
  return fits?.split("");
}

export function findGroups(fields: Field[], isSolid: boolean): FieldGroup[] {
  const scalars = fields.filter((field) => !field.component);
  const tensors = groupByName(scalars, /^(.+?)[_ -]?([xyz]{2})(_\d+)?$/i).filter((group) => isTensor(group, isSolid));
  const inTensors = new Set(tensors.flatMap((group) => [...group.parts.values()]));
  // "stress_xx" and "stress_xy" are not the x and y of a vector "stress_x".
  const others = scalars.filter((field) => !inTensors.has(field) && !/[_ -][xyz]{2}(_\d+)?$/i.test(field.name));
  const vectors = groupByName(others, /^(.+?)[_ -]?([xyzr])(_\d+)?$/i).filter(axesOf);
  for (const vector of vectors) vector.parts = new Map(axesOf(vector)!.map((axis) => [axis, vector.parts.get(axis)!]));
  return [...groupArrays(fields), ...tensors, ...vectors];
}
