import { eq } from "drizzle-orm";
import { type ConnectionRow, connections } from "@/db/schema/delivery";
import { AppError, isAppError } from "@/lib/errors";
import { decryptSecret, encryptSecret } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import { isServiceError, ServiceError } from "../calls/service-error";
import type { ChannelAccount } from "../channels/channel";
import { channelOf } from "../channels/channels";

/** A shorter value is no secret, and hiding it would garble the message. */
const MIN_HIDDEN_LENGTH = 8;

export const readSettings = ({ secrets }: Services, { encryptedSettings }: ConnectionRow): Record<string, unknown> =>
  JSON.parse(decryptSecret(secrets, encryptedSettings));

/** Empty when the encryption key is lost, so that the owner can still see the connection and enter them again. */
export function readableSettings(services: Services, connection: ConnectionRow): Record<string, unknown> {
  try {
    return readSettings(services, connection);
  } catch (error) {
    if (isAppError(error)) return {};
    throw error;
  }
}

export const sealSettings = ({ secrets }: Services, settings: object) =>
  encryptSecret(secrets, JSON.stringify(settings));

/** Runs `work` with a connection's credentials. Services repeat them in errors, so its errors are cleared of them. */
export async function withAccount<Result>(
  services: Services,
  { connection, userId }: { connection: ConnectionRow; userId: string },
  work: (account: ChannelAccount) => Promise<Result>,
): Promise<Result> {
  const settings = readSettings(services, connection);
  const address = channelOf(connection.service).address(services.config, settings);
  const used = Object.entries(settings);
  const isThisOne = eq(connections.id, connection.id);

  const updateSettings: ChannelAccount["updateSettings"] = (change) =>
    services.db.transaction(async (tx) => {
      const [current] = await tx.select().from(connections).where(isThisOne).for("no key update");
      if (current?.accountVersion !== connection.accountVersion) {
        throw new AppError("conflict", "The connection was changed or removed meanwhile. Ask again.");
      }
      const changed = await change(readSettings(services, current));
      used.push(...Object.entries(changed));
      await tx
        .update(connections)
        .set({ encryptedSettings: sealSettings(services, changed) })
        .where(isThisOne);
      return changed;
    });

  try {
    return await work({ services, connectionId: connection.id, address, userId, settings, updateSettings });
  } catch (error) {
    if (!isServiceError(error)) throw error;
    const message = used
      .filter(([name]) => !channelOf(connection.service).publicSettings.includes(name))
      .map(([, value]) => String(value))
      .filter((secret) => secret.length >= MIN_HIDDEN_LENGTH)
      .reduce((text, secret) => text.replaceAll(secret, "[hidden]"), error.message);
    throw new ServiceError(error.kind, message, { code: error.code, waitSeconds: error.waitSeconds });
  }
}

/** The same for a caller that waits for the answer: the service's failure becomes the request's. */
export const askService: typeof withAccount = (services, use, work) =>
  withAccount(services, use, work).catch((error) => {
    if (!isServiceError(error)) throw error;
    const { code, message } = error;
    throw new AppError(code === "rate_limited" || code === "not_found" ? code : "provider_failed", message);
  });
