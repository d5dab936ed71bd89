/** Values are in the file's own units. */
export type IfcValue = string | number | boolean | null | IfcValue[];
export type IfcProperty = { name: string; value: IfcValue; unit?: string; dimension?: IfcDimension };
export type IfcDimension = "length" | "area" | "volume";
export type IfcPropertySet = { name: string; kind: "properties" | "quantities"; properties: IfcProperty[] };

export type IfcSummary = {
  schema: string;
  project: string | null;
  application: string | null;
  products: number;
  productsByType: Record<string, number>;
  storeys: { name: string | null; elevation: number | null; globalId: string }[];
  /** Names such as MILLIMETRE, SQUARE_METRE and FOOT. */
  units: Partial<Record<IfcDimension | "mass" | "angle", string>> & { metresPerLengthUnit: number };
  mapConversion?: { crs: string | null; eastings: number | null; northings: number | null; height: number | null };
};

export type IfcProduct = {
  /** Its number in the file, which is also its id in the converted geometry. */
  id: number;
  globalId: string;
  type: string;
  name: string | null;
  /** What contains it, or what it is a part of. */
  parentId: number | null;
};

export type IfcElement = IfcProduct & {
  description: string | null;
  longName: string | null;
  tag: string | null;
  typeName: string | null;
  container: string | null;
  storey: string | null;
  materials: string[];
  sets: IfcPropertySet[];
  /** Those of its type, which hold wherever it does not say otherwise. */
  typeSets: IfcPropertySet[];
};

/** What the viewer lists. `hasBody` lets it tell which products should have been drawn. */
export type IfcOutlineProduct = IfcProduct & { hasBody: boolean; isSpatial: boolean };
export type IfcOutline = { summary: IfcSummary; products: IfcOutlineProduct[] };

/** Such a model's lengths are shown in feet, and any other's in metres. */
export const isInFeet = (lengthUnit = "") => /FOOT|FEET|INCH/.test(lengthUnit);

export const SELECTION_COLOR = "#3d86ff";
export const changeColors = { added: "#2f9e44", removed: "#e03131", moved: "#9c36b5", changed: "#f5a300" };

/** How an element differs from an earlier version of its model. One that was removed has no `id` in this one. */
export type IfcChange = Pick<IfcElement, "globalId" | "type" | "name" | "storey"> & {
  change: keyof typeof changeColors;
  id?: number;
  details: string[];
};

/** The `ifc-changes` view. `removed` and `moved` are where those were: corners of triangles, measured from `origin`. */
export type IfcComparison = {
  changes: IfcChange[];
  origin: number[];
  removed: Float32Array;
  moved: Float32Array;
  notes: string[];
};

export const countChanges = (changes: IfcChange[]) =>
  (Object.keys(changeColors) as IfcChange["change"][]).map((change) => ({
    change,
    count: changes.filter((other) => other.change === change).length,
  }));
