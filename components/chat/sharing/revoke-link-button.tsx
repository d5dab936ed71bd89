import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { api, apiUrl } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";

export const refreshLinksOf = (id: string) =>
  Promise.all([refresh(apiUrl("/api/conversations/{id}/share", { id })), refresh("/api/conversation-shares")]);

export function RevokeLinkButton({ conversationId: id }: { conversationId: string }) {
  const revoke = useAction(async () => {
    await api("DELETE /api/conversations/{id}/share", { params: { id } });
    await refreshLinksOf(id);
    toast.success("The link no longer works");
  });
  return (
    <Button size="sm" className="text-danger" busy={revoke.busy} onClick={revoke.run}>
      Revoke
    </Button>
  );
}
