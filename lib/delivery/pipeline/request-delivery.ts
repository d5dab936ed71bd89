import type { ConnectionRow } from "@/db/schema/delivery";
import { type ActionDraft, requestAction } from "@/lib/actions/request-action";
import { activeUserIds } from "@/lib/auth/users";
import type { ActionFile } from "@/lib/contract/action";
import { AppError } from "@/lib/errors";
import type { DeliveryTool, Draft } from "../channels/channel";
import { channelOf } from "../channels/channels";
import { askService, readSettings } from "../connections/channel-account";
import { enterInLedger } from "../ledger";
import { checkTexts } from "./check-texts";
import { type DeliveryCall, startDrafting } from "./drafting";
import { policyOf, recipientDenial, toolDenial } from "./policy";
import { repeatWarning } from "./repeats";
import { type DeliveryArgs, deliveryKind } from "./send-delivery";

type Request = { connection: ConnectionRow; tool: DeliveryTool; input: unknown };

function draftContent(call: DeliveryCall, { connection, tool, input }: Request) {
  return askService(call.services, { connection, userId: call.principal.userId }, async (account) => {
    const { drafting, files } = startDrafting(call, connection, account);
    const draft = await tool.draft(input, drafting);
    checkTexts(tool, draft.texts ?? [], draft.details);
    return { ...draft, files };
  });
}

function accountLabel({ services }: DeliveryCall, connection: ConnectionRow) {
  const { accountSettings, publicSettings } = channelOf(connection.service);
  const settings = readSettings(services, connection);
  const ids = accountSettings.filter((name) => publicSettings.includes(name)).map((name) => settings[name]);
  const account = connection.accountName ?? ids.join(", ");
  return account ? `${connection.name} (${account})` : connection.name;
}

async function draftDelivery(call: DeliveryCall, request: Request): Promise<ActionDraft<DeliveryArgs>> {
  const { connection, tool } = request;
  const { rules, accountVersion } = connection;
  const forbidden = toolDenial(connection, tool.name);
  const content: Draft<unknown> & { files?: ActionFile[] } = forbidden
    ? { details: null }
    : await draftContent(call, request);
  const { recipients, details, fields = [], ...preview } = content;
  const denial = forbidden ?? recipientDenial(connection, recipients);

  const args = { connectionId: connection.id, accountVersion, recipients, details };
  const repeat = denial ? undefined : await repeatWarning(call.services, { tool: tool.name, args, ...preview });
  const ask = policyOf(rules, tool.name) === "ask" || (call.caller === "model" && repeat !== undefined);
  const approverIds = (await activeUserIds(call.services.db, connection.approverIds)).filter(
    (id) => !rules.requireOtherApprover || id !== call.principal.userId,
  );
  if (ask && !denial && approverIds.length === 0) {
    const message = `"${connection.name}" needs someone else to approve, and names nobody who can. Add an approver to its rules.`;
    throw new AppError("conflict", message);
  }
  return {
    title: tool.title,
    args,
    preview: {
      ...preview,
      fields: [{ label: "From", value: accountLabel(call, connection) }, ...fields],
      warnings: [...(preview.warnings ?? []), ...(repeat ? [repeat] : [])],
    },
    ask,
    denial,
    approverIds,
    overseerId: connection.ownerId,
    onCreated: (tx, actionId) => enterInLedger(tx, { actionId, connection, recipients, ...preview }),
  };
}

/** The pipeline up to approval, on a connection that is granted. What the policy denies is also put in the ledger. */
export async function requestDelivery(call: DeliveryCall, request: Request) {
  const { tool, input } = request;
  const result = await requestAction(call, { kind: deliveryKind, tool: tool.name, input }, () =>
    draftDelivery(call, request),
  );
  const { status, error } = result.action;
  if (status === "denied" && error) throw new AppError("forbidden", error.message);
  return result;
}
