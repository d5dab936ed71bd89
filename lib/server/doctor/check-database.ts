import { eq, sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { connectDatabase, type Database, databaseErrorCode, only } from "@/db/database";
import { migrationsFolder } from "@/db/migrate-database";
import { agents } from "@/db/schema/agents";
import { connections } from "@/db/schema/delivery";
import { installation } from "@/db/schema/installation";
import { mcpServers, mcpSignIns } from "@/db/schema/mcp";
import { models } from "@/db/schema/models";
import { users } from "@/db/schema/users";
import { isAppError } from "@/lib/errors";
import type { Config } from "@/lib/platform/config";
import { decryptSecret } from "@/lib/platform/secrets";
import { openDatabase } from "../open-services";
import { type Finding, fail, type Installed, ok, reasonOf, warn } from "./finding";

const NO_SUCH_TABLE = "42P01";
const encryptedColumns = [
  models.encryptedApiKey,
  connections.encryptedSettings,
  agents.encryptedToken,
  mcpServers.encryptedHeaders,
  mcpServers.encryptedOauth,
  mcpSignIns.encryptedGrant,
];

/** Says nothing when the tables are this version's. */
async function checkLevel(db: Database): Promise<Finding | undefined> {
  const applied = await db
    .select({ latest: sql`max(created_at)`.mapWith(Number) })
    .from(sql`drizzle.__drizzle_migrations`)
    .then(
      (rows) => only(rows).latest,
      (error) => (databaseErrorCode(error) === NO_SUCH_TABLE ? 0 : Promise.reject(error)),
    );
  const known = Math.max(...readMigrationFiles({ migrationsFolder }).map((file) => file.folderMillis));
  if (!applied) return warn("It is empty. The first start makes its tables.");
  if (applied > known) return fail("It was written by a newer Vitrine. Upgrade Vitrine to open it.");
  return applied < known ? warn("It was written by an older Vitrine. The next start upgrades it.") : undefined;
}

async function checkContents({ db, secrets }: Installed): Promise<Finding[]> {
  const findings: Finding[] = [];
  if ((await db.$count(users, eq(users.role, "admin"))) === 0) {
    findings.push(warn("There is no admin yet. Start Vitrine and open the link that it prints."));
  }
  let unreadable = 0;
  for (const column of encryptedColumns) {
    for (const { stored } of await db.select({ stored: column }).from(column.table)) {
      try {
        if (stored) decryptSecret(secrets, stored);
      } catch {
        unreadable++;
      }
    }
  }
  if (unreadable > 0) {
    findings.push(
      fail(
        `Stored credentials that cannot be decrypted: ${unreadable}. Put their key back in Secrets__EncryptionKey, or enter them again.`,
      ),
    );
  }
  return findings;
}

/** Never migrates, so that a new version can examine a database that an older one is serving. */
export async function checkDatabase(
  config: Config,
  cleanUp: AsyncDisposableStack,
): Promise<{ findings: Finding[]; installed?: Installed }> {
  try {
    const { url, secrets } = await openDatabase({ config }, cleanUp);
    const { client, db } = connectDatabase(url, { maxConnections: 2 });
    cleanUp.defer(() => client.end({ timeout: 2 }));
    const [server] = await client`select split_part(current_setting('server_version'), ' ', 1) as version`;
    const place = config.DATABASE_URL ? "at DATABASE_URL" : `embedded in ${config.dataDir}`;
    const reached = ok(`PostgreSQL ${server?.version}, ${place}.`);
    const level = await checkLevel(db);
    if (level) return { findings: [reached, level] };
    const installed = { config, db, secrets, installationId: only(await db.select().from(installation)).id };
    return { findings: [reached, ...(await checkContents(installed))], installed };
  } catch (error) {
    const advice = config.DATABASE_URL ? " Check DATABASE_URL." : "";
    return {
      findings: [fail(isAppError(error) ? error.message : `It cannot be opened: ${reasonOf(error)}.${advice}`)],
    };
  }
}
