import type { ChannelService } from "@/lib/contract/channel";
import type { Channel } from "./channel";
import { facebook } from "./facebook";
import { instagram } from "./instagram";
import { pipedream } from "./pipedream";
import { whatsApp } from "./whatsapp";
import { x } from "./x";

export const channels: Record<ChannelService, Channel> = {
  whatsapp_business: whatsApp,
  facebook,
  instagram,
  x_twitter: x,
  pipedream,
};
