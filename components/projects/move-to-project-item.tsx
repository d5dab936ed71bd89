import { FolderInput } from "lucide-react";
import type { ConversationMenuItemProps } from "@/components/chat/extensions";
import { useConversationRights } from "@/components/chat/use-conversation-rights";
import { MenuItem } from "@/components/ui/menu";
import { MoveConversationDialog } from "./move-conversation-dialog";

export default function MoveToProjectItem({ conversation, showDialog }: ConversationMenuItemProps) {
  if (!useConversationRights(conversation).mayManage) return null;
  return (
    <MenuItem onSelect={() => showDialog(MoveConversationDialog)}>
      <FolderInput /> Move to a project
    </MenuItem>
  );
}
