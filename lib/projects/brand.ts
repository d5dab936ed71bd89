import { eq } from "drizzle-orm";
import type { Database } from "@/db/database";
import { projectBrands } from "@/db/schema/brands";

export type Brand = { color: string | null; footer: string | null; logo?: Buffer };

/** Outside a project, and in one that has set nothing, every field is empty. */
export async function findBrand(db: Database, projectId: string | null | undefined): Promise<Brand> {
  const [row] = projectId ? await db.select().from(projectBrands).where(eq(projectBrands.projectId, projectId)) : [];
  const logo = row?.logoBase64 ? Buffer.from(row.logoBase64, "base64") : undefined;
  return { color: row?.color ?? null, footer: row?.footer ?? null, logo };
}

export async function updateBrand(
  db: Database,
  projectId: string,
  changes: Partial<typeof projectBrands.$inferInsert>,
) {
  const row = { ...changes, projectId };
  await db.insert(projectBrands).values(row).onConflictDoUpdate({ target: projectBrands.projectId, set: row });
}
