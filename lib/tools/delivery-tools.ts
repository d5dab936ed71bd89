import { z } from "zod";
import type { DeliveryTool, LookupTool } from "@/lib/delivery/channels/channel";
import { channels } from "@/lib/delivery/channels/channels";
import { askService } from "@/lib/delivery/connections/channel-account";
import { type GrantedConnection, grantedConnections } from "@/lib/delivery/connections/connection-access";
import { requestDelivery } from "@/lib/delivery/pipeline/request-delivery";
import { AppError } from "@/lib/errors";
import { defineTool, type ToolSource } from "./define-tool";
import { deliveryForm } from "./forms/delivery-form";

const AFTERWARDS =
  "It gives an action, and nothing has gone out until that action's status is `sent`. While it is " +
  "`awaiting_approval`, a person decides on its card: say so, and do not call the tool again. Never repeat one " +
  "that is `unknown` or `rejected` unless the person asks.";

const listed = (connections: GrantedConnection[]) => connections.map(({ id, name }) => `${id} (${name})`).join(", ");

function choose(granted: GrantedConnection[], connectionId: unknown): GrantedConnection {
  const [first, ...others] = granted.filter(({ id }) => !connectionId || id === connectionId);
  if (first && others.length === 0) return first;
  if (first) throw new AppError("invalid_request", `Set connectionId to one of: ${listed(granted)}.`);
  throw new AppError("not_found", `That connection was not granted to you for this. You have: ${listed(granted)}.`);
}

function described({ name, title, input }: DeliveryTool | LookupTool, granted: GrantedConnection[]) {
  const hint = granted.length > 1 ? `One of: ${listed(granted)}.` : `Leave it out to use "${granted[0]?.name}".`;
  const connectionId = z.string().max(100).optional().describe(hint);
  return { name, title, input: input.extend({ connectionId }), form: deliveryForm(input, granted) };
}

const sending = (tool: DeliveryTool, granted: GrantedConnection[]) =>
  defineTool({
    ...described(tool, granted),
    description: `${tool.description} ${AFTERWARDS}`,
    run: (input, context) => requestDelivery(context, { connection: choose(granted, input.connectionId), tool, input }),
  });

const lookingUp = (tool: LookupTool, granted: GrantedConnection[]) =>
  defineTool({
    ...described(tool, granted),
    description: tool.description,
    readOnly: true,
    run(input, { services, principal }) {
      const use = { connection: choose(granted, input.connectionId), userId: principal.userId };
      return askService(services, use, (account) => tool.run(input, account));
    },
  });

/** The tools of the connections that were granted to the caller. Any grant on a service brings its look-ups. */
export const deliveryTools: ToolSource = async ({ db }, principal) => {
  const all = await grantedConnections(db, principal);
  return Object.entries(channels).flatMap(([service, { tools, lookups = [] }]) => {
    const granted = all.filter((connection) => connection.service === service);
    if (granted.length === 0) return [];
    const sendingTools = tools.flatMap((tool) => {
      const usable = granted.filter((connection) => connection.tools.includes(tool.name));
      return usable.length > 0 ? [sending(tool, usable)] : [];
    });
    return [...sendingTools, ...lookups.map((tool) => lookingUp(tool, granted))];
  });
};
