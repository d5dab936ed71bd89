declare module "occt-import-js" {
  type Color = [red: number, green: number, blue: number];
  export type CadMesh = {
    name: string;
    color?: Color;
    /** The triangles from `first` to `last` are one face of the exact shape. */
    brep_faces: { first: number; last: number; color: Color | null }[];
    attributes: { position: { array: number[] } };
    index: { array: number[] };
  };
  export type CadNode = { name: string; meshes: number[]; children: CadNode[] };
  export type CadResult = { success: false } | { success: true; root: CadNode; meshes: CadMesh[] };
  type Read = (bytes: Uint8Array, settings: Record<string, string | number>) => CadResult;
  export default function load(hooks: {
    print(line: string): void;
    printErr(line: string): void;
  }): Promise<{ ReadStepFile: Read; ReadIgesFile: Read }>;
}
