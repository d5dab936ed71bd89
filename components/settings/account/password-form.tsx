import { signIn } from "next-auth/react";
import type { FormEvent } from "react";
import { toast } from "sonner";
import { NewPasswordFields, newPasswordIn } from "@/components/auth/new-password-fields";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { whileRenewingSession } from "@/lib/client/session-watch";
import { useAction } from "@/lib/client/use-action";
import { refresh, useApi } from "@/lib/client/use-api";

export function PasswordForm({ email }: { email: string }) {
  const keyCount = useApi("/api/keys").data?.keys.length ?? 0;
  const change = useAction(
    async (event: FormEvent<HTMLFormElement>) => {
      event.preventDefault();
      const form = event.currentTarget;
      const fields = new FormData(form);
      const password = newPasswordIn(fields);
      const json = {
        currentPassword: String(fields.get("current")),
        newPassword: password,
        revokeKeys: fields.has("revokeKeys"),
      };
      await whileRenewingSession(async () => {
        await api("POST /api/me/password", { json });
        // The change has ended this session with all the others.
        await signIn("credentials", { email, password, redirect: false });
      });
      await Promise.all([refresh("/api/me/sessions"), refresh("/api/keys")]);
      form.reset();
      toast.success("Your password was changed");
    },
    { inline: true },
  );
  return (
    <form onSubmit={change.run} className="card grid max-w-xl grid-cols-1 gap-4 p-5">
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label="Current password">
        <Input name="current" type="password" autoComplete="current-password" required />
      </Field>
      <NewPasswordFields label="New password" />
      {keyCount > 0 && (
        <Checkbox
          name="revokeKeys"
          label={`Also revoke my ${formatCount(keyCount, "API key")}`}
          hint="Do this if someone else may have had your password. Programs that use a key stop working."
        />
      )}
      {change.error && <Notice tone="danger">{change.error}</Notice>}
      <Button type="submit" busy={change.busy} className="justify-self-start">
        Change password
      </Button>
    </form>
  );
}
