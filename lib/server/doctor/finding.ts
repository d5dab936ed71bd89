import type { Services } from "@/lib/platform/services";

/** A `warn` is worth knowing; a `fail` keeps something from working. Both say what to do. */
export type Finding = { status: "ok" | "warn" | "fail"; message: string };

export const ok = (message: string): Finding => ({ status: "ok", message });
export const warn = (message: string): Finding => ({ status: "warn", message });
export const fail = (message: string): Finding => ({ status: "fail", message });

/** An installation whose database is open and at this version's level. */
export type Installed = Pick<Services, "config" | "db" | "secrets" | "installationId">;

/** The innermost error's words: those around it hold queries and requests. */
export function reasonOf(error: unknown): string {
  const { name, message, code, cause } = error as NodeJS.ErrnoException;
  return name !== "AppError" && cause instanceof Error ? reasonOf(cause) : message || String(code);
}
