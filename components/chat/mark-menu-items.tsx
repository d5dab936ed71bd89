import { Archive, ArchiveRestore, Pin, PinOff } from "lucide-react";
import { toast } from "sonner";
import { MenuItem } from "@/components/ui/menu";
import { errorMessage } from "@/lib/client/api";
import { markConversation } from "@/lib/client/conversations";
import type { Conversation } from "@/lib/contract/conversation";

const report = (error: unknown) => void toast.error(errorMessage(error));

/** Pin and Archive, for a conversation's menu. */
export function MarkMenuItems({ conversation: { id, pinned, archived } }: { conversation: Conversation }) {
  async function toggleArchived() {
    await markConversation(id, { archived: !archived });
    const undo = () => markConversation(id, pinned ? { pinned } : { archived: false }).catch(report);
    if (!archived) toast("Conversation archived", { action: { label: "Undo", onClick: undo } });
  }

  return (
    <>
      <MenuItem onSelect={() => markConversation(id, { pinned: !pinned }).catch(report)}>
        {pinned ? <PinOff /> : <Pin />}
        {pinned ? "Unpin" : "Pin"}
      </MenuItem>
      <MenuItem onSelect={() => toggleArchived().catch(report)}>
        {archived ? <ArchiveRestore /> : <Archive />}
        {archived ? "Unarchive" : "Archive"}
      </MenuItem>
    </>
  );
}
