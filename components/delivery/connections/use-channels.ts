import { AtSign, Camera, type LucideIcon, MessageCircle, ThumbsUp, Workflow } from "lucide-react";
import { useApi } from "@/lib/client/use-api";
import type { ChannelInfo } from "@/lib/contract/channel";

export const channelIcons: Record<ChannelInfo["icon"], LucideIcon> = {
  camera: Camera,
  like: ThumbsUp,
  mention: AtSign,
  message: MessageCircle,
  workflow: Workflow,
};

export const useChannels = () => useApi("/api/channels");
