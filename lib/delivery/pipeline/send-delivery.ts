import type { ConnectionRow } from "@/db/schema/delivery";
import { ActionEnded, type ActionJob, type ActionKind, RunLater } from "@/lib/actions/action-kind";
import { AppError, isAppError } from "@/lib/errors";
import { consumeRateLimit } from "@/lib/platform/rate-limit";
import type { Sending } from "../calls/sending";
import { isServiceError, type ServiceError } from "../calls/service-error";
import { deliveryToolNamed } from "../channels/channels";
import { withAccount } from "../connections/channel-account";
import { grantedConnections } from "../connections/connection-access";
import { recordFinalTexts } from "../ledger";
import { checkTexts, textsByName } from "./check-texts";
import { keepOutcome } from "./keep-outcome";
import { outgoingFile } from "./outgoing-file";
import { policyOf, recipientDenial, toolDenial } from "./policy";

const MAX_TRIES = 6;
const MAX_WAIT_SECONDS = 86_400;

export type DeliveryArgs = { connectionId: string; accountVersion: number; recipients?: string[]; details: unknown };

/** Stored once the delivery has been counted against its connection's limit. */
type Tries = { refused: number };
type Job = ActionJob<Tries>;

const inWords = (seconds: number) =>
  seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${Math.ceil(seconds)} second${seconds > 1 ? "s" : ""}`;

/** Grant and policy, as they stand now. */
async function requireAllowed({ services, principal, action }: Job, args: DeliveryArgs): Promise<ConnectionRow> {
  const connection = (await grantedConnections(services.db, principal)).find(({ id }) => id === args.connectionId);
  if (!connection?.tools.includes(action.tool)) {
    throw new AppError("forbidden", "The sender may no longer use this connection for this. Ask its owner.");
  }
  if (connection.accountVersion !== args.accountVersion) {
    throw new AppError("forbidden", `"${connection.name}" now signs in to another account. Ask again.`);
  }
  const denial = toolDenial(connection, action.tool) ?? recipientDenial(connection, args.recipients);
  if (denial) throw new AppError("forbidden", denial);
  if (!action.decidedBy && policyOf(connection.rules, action.tool) === "ask") {
    throw new AppError("forbidden", `"${connection.name}" now needs approval for this. Ask again.`);
  }
  return connection;
}

async function takeTurn({ services, remember }: Job, { id, name, rules }: ConnectionRow) {
  const limit = rules.maxPerHour;
  try {
    await consumeRateLimit(services, { key: `delivery:${id}`, limit, windowSeconds: 3600, what: "deliveries" });
  } catch (error) {
    if (!isAppError(error, "rate_limited")) throw error;
    const seconds = Number(error.headers["Retry-After"]);
    throw new RunLater(seconds, `"${name}" has reached its limit of ${limit} an hour. Waiting ${inWords(seconds)}.`);
  }
  await remember({ refused: 0 });
}

const filesOf = (job: Job) => Promise.all(job.action.preview.files.map((file) => outgoingFile(job, file)));

const sendingOf = (job: Job, args: DeliveryArgs): Sending => ({
  reference: job.action.id,
  async publish(call, memo) {
    // Uploading and processing can take minutes, in which a right may have been taken away.
    await requireAllowed(job, args);
    await filesOf(job);
    return job.once(call, { memo, wasRefused: (error) => isServiceError(error) && error.kind !== "unknown" });
  },
  report: job.progress,
  sleep: job.sleep,
});

/** What a service's failure means for the action. */
async function outcomeOfFailure(job: Job, { kind, code, message, waitSeconds = 0 }: ServiceError) {
  if (kind === "unknown" || (kind === "retry" && job.action.effect)) {
    const advice = "It may have gone out, so it is not sent again. Check the account before you ask again.";
    return new ActionEnded("unknown", "outcome_unknown", `${message} ${advice}`);
  }
  if (kind === "permanent") return new ActionEnded("failed", code, message);
  const refused = (job.state?.refused ?? 0) + 1;
  const seconds = Math.max(waitSeconds, 4 ** (refused - 1));
  if (refused >= MAX_TRIES || seconds > MAX_WAIT_SECONDS) {
    return new ActionEnded("failed", code, `${message} Nothing was sent. Ask again later.`);
  }
  await job.remember({ refused });
  return new RunLater(seconds, `${message} Trying again in ${inWords(seconds)}.`);
}

/** The pipeline from approval on. */
export const deliveryKind: ActionKind<DeliveryArgs, Tries> = {
  name: "delivery",
  endsAs: "sent",

  checkCorrections: ({ details }, { texts }, tool) => checkTexts(deliveryToolNamed(tool), texts, details),

  async run(args, job) {
    const { services, principal, action } = job;
    await recordFinalTexts(services.db, action);
    const connection = await requireAllowed(job, args);
    const files = await filesOf(job);
    if (!job.state) await takeTurn(job, connection);

    const approved = { details: args.details, texts: textsByName(action.preview.texts), files };
    try {
      const sent = await withAccount(services, { connection, userId: principal.userId }, (account) =>
        deliveryToolNamed(action.tool).send({ ...approved, account }, sendingOf(job, args)),
      );
      return await keepOutcome(job, sent);
    } catch (error) {
      if (!isServiceError(error)) throw error;
      throw await outcomeOfFailure(job, error);
    }
  },

  async recover(args, job, memo) {
    const { services, principal, action } = job;
    const { findSent } = deliveryToolNamed(action.tool);
    const connection = await requireAllowed(job, args);
    const sent =
      findSent &&
      (await withAccount(services, { connection, userId: principal.userId }, (account) => findSent(account, memo)));
    return sent && keepOutcome(job, sent);
  },
};
