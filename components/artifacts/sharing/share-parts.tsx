import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { api } from "@/lib/client/api";
import { formatRelative } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";
import type { Share } from "@/lib/contract/share";

export const fileGoesFirst = ({ expiresAt }: Share["artifact"], linkExpiresAt: string | null) =>
  expiresAt !== null && (linkExpiresAt === null || expiresAt < linkExpiresAt);

export function describeShareEnd({ artifact, expiresAt }: Share) {
  if (fileGoesFirst(artifact, expiresAt)) return `Ends with the file, ${formatRelative(artifact.expiresAt ?? "")}`;
  return expiresAt ? `Expires ${formatRelative(expiresAt)}` : "Never expires";
}

export function RevokeButton({ share }: { share: Share }) {
  const revoke = useAction(async () => {
    await api("DELETE /api/shares/{id}", { params: { id: share.id } });
    await refresh("/api/shares");
    toast.success("The link no longer works");
  });
  return (
    <Button size="sm" className="text-danger" busy={revoke.busy} onClick={revoke.run}>
      Revoke
    </Button>
  );
}
