import { FolderDown } from "lucide-react";
import { MenuItem } from "@/components/ui/menu";
import type { ConversationMenuItemProps } from "../extensions";

export function ExportMenuItem({ conversation }: ConversationMenuItemProps) {
  return (
    <MenuItem asChild>
      <a href={`/api/conversations/${conversation.id}/export`} download>
        <FolderDown /> Export as ZIP
      </a>
    </MenuItem>
  );
}
