import { AppError } from "@/lib/errors";
import type { Field, Mesh } from "../mesh/mesh";

export type Piece = Mesh & { fileName: string };

export const unjoinable = (reason: string) =>
  new AppError("invalid_request", `These files cannot be joined: ${reason}`);

/** For each variable of any of the meshes, its field in each of them. Two of one name are told apart by their order. */
export function sameFields(meshes: Mesh[]): (Field | undefined)[][] {
  const found = new Map<string, (Field | undefined)[]>();
  for (const [at, { fields }] of meshes.entries()) {
    for (const [name, repeats] of Map.groupBy(fields, (field) => `${field.location} ${field.name}`)) {
      for (const [repeat, field] of repeats.entries()) {
        const row = found.get(`${repeat} ${name}`) ?? Array(meshes.length).fill(undefined);
        found.set(`${repeat} ${name}`, row.with(at, field));
      }
    }
  }
  return [...found.values()];
}
