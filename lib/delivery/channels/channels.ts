import type { ChannelService } from "@/lib/contract/channel";
import type { Channel, DeliveryTool } from "./channel";
import { facebook } from "./facebook/channel";
import { instagram } from "./instagram/channel";
import { pipedream } from "./pipedream/channel";
import { whatsApp } from "./whatsapp/channel";
import { x } from "./x/channel";

export const channels: Record<ChannelService, Channel> = {
  whatsapp_business: whatsApp,
  facebook,
  instagram,
  x_twitter: x,
  pipedream,
};

export function deliveryToolNamed(name: string): DeliveryTool {
  const tool = Object.values(channels)
    .flatMap(({ tools }) => tools)
    .find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`No channel has the tool ${name}`);
  return tool;
}
