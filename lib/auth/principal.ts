import type { User } from "@/db/schema/users";
import { type Role, type Scope, scopes } from "@/lib/contract/account";
import { AppError } from "@/lib/errors";

/** Who is acting: a signed-in person, with every scope, or one of their API keys. */
export type Principal = {
  userId: string;
  email: string;
  role: Role;
  scopes: readonly Scope[];
  apiKeyId?: string;
  sessionId?: string;
};

export const principalOf = ({ id, email, role }: Pick<User, "id" | "email" | "role">): Principal => ({
  userId: id,
  email,
  role,
  scopes,
});

export function requireScope(principal: Principal, scope: Scope) {
  if (scope === "admin" && principal.role !== "admin") throw new AppError("forbidden", "Only an admin can do this.");
  if (!principal.scopes.includes(scope)) {
    throw new AppError("forbidden", `This API key lacks the "${scope}" scope. Make one that has it in Settings.`);
  }
}
