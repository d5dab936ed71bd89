import { randomBytes } from "node:crypto";
import { eq, like } from "drizzle-orm";
import { rateLimits } from "@/db/schema/installation";
import { users } from "@/db/schema/users";
import { recordAudit } from "@/lib/auth/audit";
import { setPassword } from "@/lib/auth/change-password";
import { attemptsKeyOf } from "@/lib/auth/sign-in";
import { findUserByEmail } from "@/lib/auth/users";
import { AppError } from "@/lib/errors";
import { readConfig } from "@/lib/platform/config";
import type { CommandInput } from "../commands";
import { withServices } from "../open-services";

/** The password is made here, not given, so that it stays out of the shell's history. */
export function resetPassword({ positionals: [email], env }: CommandInput) {
  return withServices(readConfig(env), async (services) => {
    const { db } = services;
    const user = email ? await findUserByEmail(db, email) : undefined;
    if (!user) {
      const admins = (await db.select().from(users).where(eq(users.role, "admin"))).map((admin) => admin.email);
      const problem = email ? `There is no account for ${email}.` : "Name the account: vitrine reset-password <email>.";
      const hint =
        admins.length > 0 ? `The admins are: ${admins.join(", ")}` : "There is no admin. Is this the right folder?";
      throw new AppError("not_found", `${problem} ${hint}`);
    }
    const password = randomBytes(15).toString("base64url");
    await setPassword(db, user.id, password);
    // Whoever has lost a password has usually used up their attempts too.
    await db.delete(rateLimits).where(like(rateLimits.key, `${attemptsKeyOf(user.email)}%`));
    await recordAudit(services, null, { action: "user.password_reset", target: user.email });
    console.log(`The new password of ${user.email} is:\n  ${password}\nChange it under Settings, Account.`);
    if (user.disabledAt) console.log("The account is disabled. Another admin must enable it.");
  });
}
