import { AppError } from "@/lib/errors";
import type { Channel, DeliveryTool } from "./channel";
import { facebook } from "./facebook/channel";
import { instagram } from "./instagram/channel";
import { pipedream } from "./pipedream/channel";
import { whatsApp } from "./whatsapp/channel";
import { x } from "./x/channel";

/** By the name that connections store as their `service`. */
export const channels: Record<string, Channel> = {
  whatsapp_business: whatsApp,
  facebook,
  instagram,
  x_twitter: x,
  pipedream,
};

export function channelOf(service: string): Channel {
  const channel = Object.hasOwn(channels, service) ? channels[service] : undefined;
  if (channel) return channel;
  throw new AppError("invalid_request", `The service must be one of ${Object.keys(channels).join(", ")}.`);
}

export function deliveryToolNamed(name: string): DeliveryTool {
  const tool = Object.values(channels)
    .flatMap(({ tools }) => tools)
    .find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`No channel has the tool ${name}`);
  return tool;
}
