import type { MeshVariable, MeshVector, VariableLocation } from "@/lib/contract/mesh";
import { AppError } from "@/lib/errors";
import { axesOf, type FieldGroup, findGroups, isDisplacement, isTensor, transposed } from "./field-groups";
import type { Field, Mesh } from "./mesh";
import { principal, vonMises } from "./tensors";

/** A stored field, or a quantity computed `from` several. */
export type Variable = MeshVariable & { read: Field["read"]; from?: string[] };
export type Variables = { all: Variable[]; vectors: MeshVector[] };

const invariants = [
  ["von_mises", "von Mises", vonMises],
  ["max_principal", "Max principal", principal(0)],
  ["mid_principal", "Mid principal", principal(1)],
  ["min_principal", "Min principal", principal(2)],
] as const;

function readMagnitude(fields: Field[]): Field["read"] {
  return (step, start, count) => {
    const sums = new Float64Array(count);
    for (const field of fields) {
      const values = field.read(step, start, count);
      for (let i = 0; i < count; i++) sums[i]! += values[i]! ** 2;
    }
    for (let i = 0; i < count; i++) sums[i] = Math.sqrt(sums[i]!);
    return sums;
  };
}

function readInvariant({ parts }: FieldGroup, invariant: typeof vonMises): Field["read"] {
  return (step, start, count) => {
    // The symmetric part, where both halves are stored.
    const component = (label: string) => {
      const [own, other] = [...new Set([label, transposed(label)])].flatMap(
        (key) => parts.get(key)?.read(step, start, count) ?? [],
      );
      return own && other ? own.map((value, i) => (value + other[i]!) / 2) : (own ?? new Float64Array(count));
    };
    const [yy, zz, xy, yz, zx] = [component("yy"), component("zz"), component("xy"), component("yz"), component("zx")];
    return component("xx").map((xx, i) => invariant(xx, yy[i]!, zz[i]!, xy[i]!, yz[i]!, zx[i]!));
  };
}

/** Lists the fields with what can be derived from them. A name that is taken gets `#2`, `#3`. */
export function listVariables({ fields, dimension }: Pick<Mesh, "fields" | "dimension">): Variables {
  const groups = findGroups(fields, dimension === 3);
  const groupOf = new Map(
    groups.flatMap((group) => [...group.parts].map(([label, field]) => [field, { group, label }])),
  );
  const taken = new Set<string>();
  function unique(name: string) {
    let candidate = name;
    for (let repeat = 2; taken.has(candidate); repeat++) candidate = `${name}#${repeat}`;
    taken.add(candidate);
    return candidate;
  }

  const stored = new Map(
    fields.map((field): [Field, Variable] => {
      const { group, label } = groupOf.get(field) ?? {};
      const name = unique(field.component ? `${field.name}_${label}` : field.name);
      return [
        field,
        { name, location: field.location, group: group?.name, part: label?.toUpperCase(), read: field.read },
      ];
    }),
  );

  const derived = groups.flatMap((group): Variable[] => {
    const components = [...group.parts.values()];
    const shared = {
      location: group.location,
      group: group.name,
      from: components.map((field) => stored.get(field)!.name),
    };
    const tensor = isTensor(group, dimension === 3);
    const scalars = (tensor ? invariants : []).map(([suffix, part, invariant]) => {
      return { ...shared, name: unique(`${group.name}_${suffix}`), part, read: readInvariant(group, invariant) };
    });
    if (tensor && !group.isArray) return scalars;
    // An array's own name stands for its magnitude, as in ParaView.
    const name = unique(group.isArray ? group.name : `${group.name}_magnitude`);
    return [...scalars, { ...shared, name, part: "Magnitude", read: readMagnitude(components) }];
  });

  const vectors = groups.flatMap((group) => {
    const components = axesOf(group)?.map((axis) => stored.get(group.parts.get(axis)!)!.name);
    if (!components || group.location !== "nodal") return [];
    return [{ name: group.name, components, isDisplacement: isDisplacement(group.name) }];
  });
  return { all: [...stored.values(), ...derived], vectors };
}

const simplified = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const MAX_LISTED = 80;

/** Also takes another spelling, a vector's or tensor's own name, and a bare "von Mises". */
export function findVariable({ all }: Variables, name: string, location?: VariableLocation): Variable {
  const wanted = simplified(name);
  const candidates = all.filter((variable) => !location || variable.location === location);
  const derived = candidates.filter((variable) => variable.from);
  const spelled = ({ group = "", part = "" }: Variable) => [group + part, part + group].map(simplified);
  const withPart = derived.filter((variable) => simplified(variable.part!) === wanted);
  const found =
    candidates.find((variable) => variable.name === name) ??
    candidates.find((variable) => simplified(variable.name.replace(/#\d+$/, "")) === wanted) ??
    derived.find((variable) => simplified(variable.group!) === wanted || spelled(variable).includes(wanted)) ??
    (withPart.length === 1 ? withPart[0] : withPart.find((variable) => /^stress$/i.test(variable.group!)));
  if (found) return found;
  const names = candidates.slice(0, MAX_LISTED).map((variable) => variable.name);
  const known =
    names.length > 0
      ? `It has ${names.join(", ")}${candidates.length > MAX_LISTED ? " and more" : ""}.`
      : "It has none.";
  throw new AppError("invalid_request", `This file has no variable "${name}". ${known}`);
}
