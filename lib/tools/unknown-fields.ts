type Schema = {
  $ref?: string;
  type?: string | string[];
  properties?: Record<string, Schema>;
  additionalProperties?: boolean | Schema;
  patternProperties?: unknown;
  items?: Schema | Schema[];
  prefixItems?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
};

/** The object at `path` has `names`, which its schema lacks. `taken` are the fields that the schema has. */
export type UnknownFields = { path: (string | number)[]; names: string[]; taken: string[] };

/** Bounds a schema that refers to itself without describing anything. */
const MAX_INDIRECTIONS = 10;

const isContainer = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/**
 * Finds the first object in `input` with fields that the JSON Schema does not name. An object that lists its
 * `properties` takes no others unless it says so, although JSON Schema's default is to allow them: a program that
 * does not know a field ignores it. Whether the values are right is for the tool's own validation to say.
 */
export function findUnknownFields(root: Schema, input: unknown): UnknownFields | undefined {
  function resolve(reference: string) {
    const steps = reference.startsWith("#") ? reference.split("/").slice(1) : [reference];
    return steps.reduce<unknown>((at, step) => (isContainer(at) ? at[step] : undefined), root) as Schema | undefined;
  }

  function inBranches(branches: Schema[], value: object, hops: number) {
    const type = Array.isArray(value) ? "array" : "object";
    const fitting = branches.filter((branch) => !branch?.type || [branch.type].flat().includes(type));
    let closest: UnknownFields | undefined;
    for (const branch of fitting) {
      const found = check(branch, value, hops + 1);
      if (!found) return undefined;
      const isCloser =
        !closest || (found.path.length - closest.path.length || closest.names.length - found.names.length) > 0;
      if (isCloser) closest = found;
    }
    return closest;
  }

  function within(key: string | number, schema: Schema | undefined, value: unknown) {
    const found = check(schema, value);
    return found && { ...found, path: [key, ...found.path] };
  }

  function inList({ items, prefixItems }: Schema, list: unknown[]) {
    for (let index = 0; index < list.length; index++) {
      const found = within(index, prefixItems?.[index] ?? (Array.isArray(items) ? items[index] : items), list[index]);
      if (found) return found;
    }
    return undefined;
  }

  function inObject(schema: Schema, value: Record<string, unknown>) {
    const { properties, additionalProperties: others } = schema;
    const isNamed = (name: string) => isContainer(properties) && Object.hasOwn(properties, name);
    const taken = Object.keys(properties ?? {});
    const mayNameMore =
      others || schema.patternProperties || schema.anyOf || schema.oneOf || schema.allOf || schema.$ref;
    // Below the top, empty `properties` is how some servers spell "any object".
    const listsFields = others === false || taken.length > 0 || (schema === root && properties);
    const given = Object.keys(value).filter((name) => value[name] !== undefined);
    const names = listsFields && !mayNameMore ? given.filter((name) => !isNamed(name)) : [];
    if (names.length > 0) return { path: [], names, taken };
    for (const name of given) {
      const found = within(name, isNamed(name) ? properties?.[name] : (others as Schema), value[name]);
      if (found) return found;
    }
    return undefined;
  }

  function check(schema: Schema | undefined, value: unknown, hops = 0): UnknownFields | undefined {
    if (!isContainer(value) || !schema || typeof schema !== "object" || hops > MAX_INDIRECTIONS) return undefined;
    if (!schema.properties) {
      if (typeof schema.$ref === "string") return check(resolve(schema.$ref), value, hops + 1);
      const branches = schema.anyOf ?? schema.oneOf ?? (schema.allOf?.length === 1 ? schema.allOf : undefined);
      if (Array.isArray(branches)) return inBranches(branches, value, hops);
    }
    return Array.isArray(value) ? inList(schema, value) : inObject(schema, value);
  }

  return check(root, input);
}
