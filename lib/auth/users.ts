import { and, eq, inArray, isNull } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type User, users } from "@/db/schema/users";
import type { Role } from "@/lib/contract/account";
import { AppError } from "@/lib/errors";
import { hashPassword } from "./passwords";

type NewUser = { email: string; password?: string; role?: Role; quotaBytes?: number | null; oidcSubject?: string };

export async function createUser(db: Database, { password, ...fields }: NewUser): Promise<User> {
  const passwordHash = password === undefined ? null : await hashPassword(password);
  const [user] = await db
    .insert(users)
    .values({ ...fields, passwordHash })
    .onConflictDoNothing()
    .returning();
  if (!user) throw new AppError("conflict", `There is already an account for ${fields.email}.`);
  return user;
}

export async function getUser(db: Database, id: string): Promise<User> {
  const [user] = await db.select().from(users).where(eq(users.id, id));
  if (!user) throw new AppError("not_found", "There is no such user.");
  return user;
}

/** Those of `ids` whose accounts exist and are not disabled, in the order given. */
export async function activeUserIds(db: Database, ids: string[]) {
  const active = await db
    .select({ id: users.id })
    .from(users)
    .where(and(inArray(users.id, ids), isNull(users.disabledAt)));
  return ids.filter((id) => active.some((user) => user.id === id));
}

export async function findUserByEmail(db: Database, email: string): Promise<User | undefined> {
  const [user] = await db.select().from(users).where(eq(users.email, email.trim().toLowerCase()));
  return user;
}
