export type MeshFormat = "exodus" | "vtk" | "stl" | "obj" | "ply" | "glb" | "step" | "iges";
export type Vector = [number, number, number];
export type Range = { min: number; max: number };
export type Bounds = { min: Vector; max: Vector };

export const variableLocations = ["nodal", "element", "global", "sideSet", "nodeSet"] as const;
export type VariableLocation = (typeof variableLocations)[number];

export type MeshVariable = {
  /** Unique in its file. */
  name: string;
  location: VariableLocation;
  /** For one reading of a vector or tensor: its name, and which reading ("Magnitude", "XY", "von Mises"). */
  group?: string;
  part?: string;
};

/** A nodal vector, by which the mesh can be deformed. */
export type MeshVector = { name: string; components: string[]; isDisplacement: boolean };

/** A block or a set, drawn as the faces from `first` on. */
export type FaceGroup = {
  kind: "block" | "sideSet" | "nodeSet";
  id: number;
  name: string;
  /** How many elements, sides or nodes it has in the file. */
  size: number;
  first: number;
  count: number;
};

export type MeshSummary = {
  format: MeshFormat;
  nodes: number;
  elements: number;
  bounds: Bounds;
  /** Positions are `(point - origin) / size`, so that 32-bit floats lose nothing far from the origin. */
  origin: Vector;
  size: number;
  hasSolids: boolean;
  times: number[];
  variables: MeshVariable[];
  vectors: MeshVector[];
  groups: FaceGroup[];
  /** Where the format says what its lengths are in. */
  lengthUnit?: string;
  /** Says so when the file is one piece of a split result. */
  piece?: string;
};

export const faceKinds = {
  point: 0,
  line: 1,
  polygon: 2,
  /** Corners alternate with mid-side nodes. */
  quadratic: 3,
  /** As `quadratic`, followed by a centre node. */
  centred: 4,
} as const;

export type Faces = {
  positions: Float32Array;
  kinds: Uint8Array;
  /** Face `i` has the points `corners[offsets[i]]` up to `corners[offsets[i + 1]]`. */
  offsets: Uint32Array;
  corners: Uint32Array;
  /** For each face, the index of its element, or of its entry among all side sets or all node sets. */
  owners: Uint32Array;
};

/** What can be seen of a mesh from outside. */
export type MeshSurface = Faces & {
  summary: MeshSummary;
  /** For each point, the index of its node. */
  nodes: Uint32Array;
  /** RGB for each point, where the file has colours. */
  colors?: Uint8Array;
};

/** The `mesh-step` view. Values are for each point of the surface (nodal) or each face; NaN where undefined. */
export type MeshStep = { values?: Float32Array; range?: Range; displacements?: Float32Array; notes?: string[] };

/** `deform` is the name of a vector. */
export type StepQuery = { step: number; variable?: string; deform?: string };

/** The `mesh` view. With the values of the step that is shown first, a later open has no need of the file itself. */
export type MeshPicture = MeshSurface & MeshStep & { firstStep: StepQuery };

/** The `mesh-section` view: where a plane cuts the solid elements. Values are as in a step. */
export type MeshSection = Faces & { nodes: Uint32Array; groups: Uint32Array; values?: Float32Array };

/** A node or element: its id in the file, and its undeformed position or centre. */
export type MeshPlace = {
  node?: number;
  element?: number;
  block?: { id: number; name: string };
  set?: { id: number; name: string };
  point?: Vector;
};

/** The `mesh-probe` view: a place, with the variable's value there at every step. */
export type MeshProbe = MeshPlace & { values: (number | null)[] };

/** Coordinates that are left out are those of a flat mesh's own plane. */
export type MeshLine = { from: number[]; to: number[]; samples?: number };

/** A point of the `mesh-line` view. Its value is null outside the mesh. */
export type MeshSample = { distance: number; point: Vector; value: number | null };
