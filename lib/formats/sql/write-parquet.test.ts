import { expect, test } from "vitest";
import { scratchFiles } from "@/test/support/scratch-files";
import { withDatabase } from "./database";
import { writeParquet } from "./write-parquet";

const scratch = scratchFiles();

test("typed columns are read back with their gaps, under names that SQL can tell apart", async () => {
  const path = scratch();
  const ids = Int32Array.from({ length: 5000 }, (_, at) => at);
  await writeParquet(path, [
    { name: "id", type: "BIGINT", values: ids },
    { name: "x", type: "DOUBLE", values: Float64Array.from(ids, (id) => (id === 1 ? Number.NaN : id / 2)) },
    { name: "X", type: "VARCHAR", values: [...ids].map((id) => (id === 4999 ? 'a "wall"' : undefined)) },
  ]);
  const rows = await withDatabase({}, async (database) =>
    (await database.run("FROM read_parquet(?) WHERE id IN (1, 2049, 4999)", [path])).getRowObjectsJS(),
  );
  expect(rows).toEqual([
    { id: 1n, x: null, X_2: null },
    { id: 2049n, x: 1024.5, X_2: null },
    { id: 4999n, x: 2499.5, X_2: 'a "wall"' },
  ]);
});
