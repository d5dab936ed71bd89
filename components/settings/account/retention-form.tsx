import type { FormEvent } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { NumberField, numberIn } from "@/components/ui/number-field";
import { api } from "@/lib/client/api";
import { formatRetention } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";
import type { Account } from "@/lib/contract/account";

export function RetentionForm({ account }: { account: Account }) {
  const { maxRetentionDays, defaultRetentionDays, chosenRetentionDays } = account;
  const save = useAction(async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const json = { assetRetentionDays: numberIn(new FormData(event.currentTarget), "days") };
    const saved = await api("PATCH /api/me", { json });
    await refresh("/api/me");
    toast.success(`New files are kept ${formatRetention(saved.assetRetentionDays)}`);
  });
  const bound = maxRetentionDays ? `This server allows at most ${maxRetentionDays}.` : "0 keeps them until deleted.";
  return (
    <form onSubmit={save.run} className="card grid max-w-xl grid-cols-1 justify-items-start gap-4 p-5">
      <NumberField
        name="days"
        label="Days to keep new files"
        hint={`${bound} Left empty, they are kept ${formatRetention(defaultRetentionDays)}.`}
        placeholder="Default"
        className="max-w-40"
        defaultValue={chosenRetentionDays}
      />
      <Button type="submit" busy={save.busy}>
        Save retention
      </Button>
    </form>
  );
}
