import { FolderDown } from "lucide-react";
import { MenuItem } from "@/components/ui/menu";
import { apiUrl } from "@/lib/client/api";
import type { ConversationMenuItemProps } from "../extensions";

export function ExportMenuItem({ conversation }: ConversationMenuItemProps) {
  return (
    <MenuItem asChild>
      <a href={apiUrl("/api/conversations/{id}/export", { id: conversation.id })} download>
        <FolderDown /> Export as ZIP
      </a>
    </MenuItem>
  );
}
