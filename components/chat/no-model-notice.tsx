import Link from "next/link";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { useAccount } from "@/lib/client/use-api";

export function NoModelNotice({ className }: { className?: string }) {
  const account = useAccount();
  const isAdmin = account?.role === "admin";
  const setUp = (
    <Button asChild size="sm">
      <Link href="/admin/models" prefetch={false}>
        Set up a model
      </Link>
    </Button>
  );
  return (
    <Notice tone="accent" className={className} action={isAdmin && setUp}>
      <strong className="font-semibold">No model is set up{isAdmin ? "." : "; an admin can add one."}</strong>{" "}
      {account?.artifactsEnabled && "You can still upload and view files, and run tools by typing /."}
    </Notice>
  );
}
