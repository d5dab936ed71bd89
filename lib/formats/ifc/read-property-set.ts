import type { IfcDimension, IfcProperty, IfcPropertySet, IfcValue } from "@/lib/contract/ifc";
import { type ProjectUnits, readUnit } from "./read-units";
import { referencesIn, type StepEntity, type StepFile, stringOrNull } from "./step-file";
import type { StepValue } from "./step-scanner";

/** With the members of complex properties, which may nest and repeat. */
const MAX_PROPERTIES_PER_SET = 5000;
const MAX_NESTING = 8;

const dimensions: Record<string, IfcDimension> = { LENGTHUNIT: "length", AREAUNIT: "area", VOLUMEUNIT: "volume" };

/** Undefined for the sets that have fixed attributes and no list of properties, such as a door's lining. */
export function readPropertySet(step: StepFile, units: ProjectUnits, set: StepEntity): IfcPropertySet | undefined {
  const isQuantities = set.type === "IFCELEMENTQUANTITY";
  if (!isQuantities && set.type !== "IFCPROPERTYSET") return undefined;

  const properties: IfcProperty[] = [];
  let visits = 0;
  function addAll(members: StepValue | undefined, path: string[]) {
    for (const id of referencesIn(members)) {
      if (++visits > MAX_PROPERTIES_PER_SET || path.length > MAX_NESTING) return;
      const member = step.entity(id);
      if (!member) continue;
      const names = [...path, stringOrNull(member.attributes[0]) ?? ""];
      if (member.type === "IFCCOMPLEXPROPERTY") addAll(member.attributes[3], names);
      else if (member.type === "IFCPHYSICALCOMPLEXQUANTITY") addAll(member.attributes[2], names);
      else properties.push({ name: names.join(" / "), ...readValue(step, units, member) });
    }
  }
  addAll(set.attributes[isQuantities ? 5 : 4], []);
  return { name: stringOrNull(set.attributes[2]) ?? "", kind: isQuantities ? "quantities" : "properties", properties };
}

function readValue(step: StepFile, units: ProjectUnits, { type, attributes }: StepEntity): Omit<IfcProperty, "name"> {
  const [, , first = null, second = null, third = null] = attributes;
  const measured = (value: IfcValue, measure: string, ownUnit: StepValue) => {
    const unitType = unitTypeOf(measure);
    const unit = ownUnit ? readUnit(step, step.follow(ownUnit)[0]) : units.get(unitType);
    return { value, unit: unit?.symbol, dimension: dimensions[unitType] };
  };

  if (type.startsWith("IFCQUANTITY")) return measured(plain(second), type, first);
  switch (type) {
    case "IFCPROPERTYSINGLEVALUE":
    case "IFCPROPERTYLISTVALUE":
      return measured(plain(first), measureOf(first), second);
    case "IFCPROPERTYENUMERATEDVALUE":
      return { value: plain(Array.isArray(first) && first.length === 1 ? first[0] : first) };
    case "IFCPROPERTYBOUNDEDVALUE":
      return measured(`${plain(second) ?? "…"} to ${plain(first) ?? "…"}`, measureOf(first ?? second), third);
    case "IFCPROPERTYTABLEVALUE": {
      const results = [second].flat();
      return { value: [first].flat().map((key, row) => [plain(key), plain(results[row])]) };
    }
    case "IFCPROPERTYREFERENCEVALUE":
      return { value: stringOrNull(step.follow(second)[0]?.attributes.find(stringOrNull)) };
    default:
      return { value: null };
  }
}

/** IFCPOSITIVELENGTHMEASURE and IFCQUANTITYLENGTH are both measured in the project's LENGTHUNIT. */
function unitTypeOf(measure: string): string {
  return `${measure.replace(/^IFC(QUANTITY|POSITIVE|NONNEGATIVE)?|MEASURE$/g, "").replace(/^WEIGHT$/, "MASS")}UNIT`;
}

function measureOf(value: StepValue | undefined): string {
  if (Array.isArray(value)) return measureOf(value[0]);
  return typeof value === "object" && value !== null && "type" in value ? value.type : "";
}

function plain(value: StepValue | undefined): IfcValue {
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map(plain);
  return "value" in value ? plain(value.value) : null;
}
