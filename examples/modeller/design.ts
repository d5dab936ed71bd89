/** In metres. The solver reads these from the bill of quantities. */
export type Dimensions =
  | { shape: "vessel"; diameter: number; height: number; wallThickness: number }
  | { shape: "building"; length: number; width: number; storeys: number; storeyHeight: number; wallThickness: number };

export const densities = { Steel: 7850, Concrete: 2400, Glass: 2500 };

export type Profile = { radius: number; thickness?: number } | { x: number; y: number };

/** A profile, centred on `at` and extruded upwards. */
export type Solid = { profile: Profile; at: [number, number, number]; height: number };

export type Element = Solid & {
  type: "IfcTank" | "IfcPlate" | "IfcColumn" | "IfcPipeSegment" | "IfcSlab" | "IfcWall" | "IfcWindow";
  name: string;
  material: keyof typeof densities;
  storey: number;
  openings?: Solid[];
};

export type Design = { name: string; storeys: { name: string; elevation: number }[]; elements: Element[] };

export function design(dimensions: Dimensions): Design {
  return dimensions.shape === "vessel" ? designVessel(dimensions) : designBuilding(dimensions);
}

function designVessel({ diameter, height, wallThickness }: Dimensions & { shape: "vessel" }): Design {
  const radius = diameter / 2 + wallThickness;
  const legHeight = diameter * 0.35;
  const shellBase = legHeight + wallThickness;
  const steel = (type: Element["type"], name: string, solid: Solid): Element => ({
    ...solid,
    type,
    name,
    material: "Steel",
    storey: 0,
  });
  const legs = [0, 1, 2, 3].map((index) => {
    const angle = ((index + 0.5) * Math.PI) / 2;
    return steel("IfcColumn", `Leg ${index + 1}`, {
      profile: { radius: diameter * 0.05, thickness: diameter * 0.005 },
      at: [radius * 0.8 * Math.cos(angle), radius * 0.8 * Math.sin(angle), 0],
      height: legHeight,
    });
  });
  const elements: Element[] = [
    steel("IfcTank", "Shell", { profile: { radius, thickness: wallThickness }, at: [0, 0, shellBase], height }),
    steel("IfcPlate", "Bottom head", { profile: { radius }, at: [0, 0, legHeight], height: wallThickness }),
    steel("IfcPlate", "Top head", { profile: { radius }, at: [0, 0, shellBase + height], height: wallThickness }),
    steel("IfcPipeSegment", "Nozzle", {
      profile: { radius: diameter * 0.1, thickness: diameter * 0.01 },
      at: [0, 0, shellBase + height + wallThickness],
      height: diameter * 0.2,
    }),
    ...legs,
    slab("Foundation", 0, { x: radius * 2.8, y: radius * 2.8 }, 0),
  ];
  return { name: "Vessel", storeys: [{ name: "Ground", elevation: 0 }], elements };
}

const SLAB_THICKNESS = 0.25;
const WINDOW = { width: 1.2, height: 1.2, sill: 0.9, spacing: 3, glass: 0.024 };

function slab(name: string, storey: number, profile: Profile, top: number): Element {
  const at: Solid["at"] = [0, 0, top - SLAB_THICKNESS];
  return { type: "IfcSlab", name, material: "Concrete", storey, profile, at, height: SLAB_THICKNESS };
}

function designBuilding(dimensions: Dimensions & { shape: "building" }): Design {
  const { length, width, storeyHeight } = dimensions;
  const storeys = Array.from({ length: dimensions.storeys }, (_, index) => ({
    name: `Level ${index + 1}`,
    elevation: index * storeyHeight,
  }));
  const elements = storeys.flatMap(({ name, elevation }, storey) => [
    slab(`${name} floor`, storey, { x: length, y: width }, elevation),
    ...(["South", "North", "West", "East"] as const).flatMap((side) => wallWithWindows(dimensions, storey, side)),
  ]);
  elements.push(slab("Roof", storeys.length - 1, { x: length, y: width }, storeys.length * storeyHeight));
  return { name: "Building", storeys, elements };
}

function wallWithWindows(
  { length, width, storeyHeight, wallThickness }: Dimensions & { shape: "building" },
  storey: number,
  side: "South" | "North" | "West" | "East",
): Element[] {
  const runsAlongX = side === "South" || side === "North";
  const span = runsAlongX ? length : width - 2 * wallThickness;
  const offset = (((runsAlongX ? width : length) - wallThickness) / 2) * (side === "South" || side === "West" ? -1 : 1);
  const box = (along: number, size: number, thickness: number, base: number, height: number): Solid => ({
    profile: runsAlongX ? { x: size, y: thickness } : { x: thickness, y: size },
    at: [runsAlongX ? along : offset, runsAlongX ? offset : along, storey * storeyHeight + base],
    height,
  });

  const count = Math.floor(span / WINDOW.spacing);
  const centres = Array.from({ length: count }, (_, index) => ((index + 0.5) / count - 0.5) * span);
  const pane = (centre: number, thickness: number) => box(centre, WINDOW.width, thickness, WINDOW.sill, WINDOW.height);
  const windows = centres.map<Element>((centre, index) => ({
    ...pane(centre, WINDOW.glass),
    type: "IfcWindow",
    name: `${side} window ${storey + 1}.${index + 1}`,
    material: "Glass",
    storey,
  }));
  const wall: Element = {
    ...box(0, span, wallThickness, 0, storeyHeight - SLAB_THICKNESS),
    type: "IfcWall",
    name: `${side} wall ${storey + 1}`,
    material: "Concrete",
    storey,
    openings: centres.map((centre) => pane(centre, wallThickness)),
  };
  return [wall, ...windows];
}

export function volumeOf({ profile, height, openings = [] }: Solid & { openings?: Solid[] }): number {
  const voids = openings.reduce((sum, opening) => sum + volumeOf(opening), 0);
  if ("x" in profile) return profile.x * profile.y * height - voids;
  const innerRadius = profile.radius - (profile.thickness ?? profile.radius);
  return Math.PI * (profile.radius ** 2 - innerRadius ** 2) * height - voids;
}
