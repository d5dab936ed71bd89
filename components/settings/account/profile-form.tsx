import { type FormEvent, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input, Select, Textarea } from "@/components/ui/input";
import { api } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";
import { useIsHydrated } from "@/lib/client/use-is-hydrated";
import type { Account } from "@/lib/contract/account";
import { MAX_PERSONAL_INSTRUCTIONS_CHARACTERS } from "@/lib/contract/limits";

export function ProfileForm({ account }: { account: Account }) {
  const [excess, setExcess] = useState(0);
  const save = useAction(async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const textIn = (name: string) => String(form.get(name)) || null;
    const json = { name: textIn("name"), instructions: textIn("instructions"), timeZone: textIn("timeZone") };
    await api("PATCH /api/me", { json });
    await refresh("/api/me");
    toast.success("Saved. It holds from your next message.");
  });
  // The server's list of zones is not the browser's.
  const isHydrated = useIsHydrated();
  const zones = new Set([account.timeZone ?? "UTC", "UTC", ...(isHydrated ? Intl.supportedValuesOf("timeZone") : [])]);
  return (
    <form onSubmit={save.run} className="card grid max-w-xl grid-cols-1 gap-4 p-5 sm:grid-cols-2">
      <Field label="What to call you">
        <Input name="name" autoComplete="nickname" maxLength={100} defaultValue={account.name ?? ""} />
      </Field>
      <Field label="Time zone">
        <Select name="timeZone" defaultValue={account.timeZone ?? ""}>
          <option value="">Follow the browser</option>
          {[...zones].sort().map((zone) => (
            <option key={zone} value={zone}>
              {zone.replaceAll("_", " ")}
            </option>
          ))}
        </Select>
      </Field>
      <Field
        label="Instructions"
        hint="They also shape the replies to your messages in projects, which other members read."
        error={excess > 0 ? `Shorten them by ${formatCount(excess, "character")}.` : undefined}
        className="sm:col-span-2"
      >
        <Textarea
          name="instructions"
          dir="auto"
          placeholder="I am a structural engineer. Answer briefly, in SI units."
          className="min-h-28"
          defaultValue={account.instructions ?? ""}
          onChange={({ target }) => setExcess(target.value.trim().length - MAX_PERSONAL_INSTRUCTIONS_CHARACTERS)}
        />
      </Field>
      <Button type="submit" busy={save.busy} disabled={excess > 0} className="justify-self-start">
        Save profile
      </Button>
    </form>
  );
}
