import { FolderInput } from "lucide-react";
import type { ConversationMenuItemProps } from "@/components/chat/extensions";
import { MenuItem } from "@/components/ui/menu";
import { MoveConversationDialog } from "./move-conversation-dialog";

export default function MoveToProjectItem({ showDialog }: ConversationMenuItemProps) {
  return (
    <MenuItem onSelect={() => showDialog(MoveConversationDialog)}>
      <FolderInput /> Move to a project
    </MenuItem>
  );
}
