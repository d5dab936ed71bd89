"use client";

import { useSearchParams } from "next/navigation";
import type { FormEvent } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/states";
import { signInWithPassword, signInWithProvider } from "@/lib/client/sign-in";
import { useAction } from "@/lib/client/use-action";
import { useApi } from "@/lib/client/use-api";
import { useProviders } from "./use-providers";

export function LoginForm() {
  const query = useSearchParams();
  const { data: setup } = useApi("/api/setup");
  const providers = useProviders();
  const next = query.get("next");

  const submit = useAction(
    (event: FormEvent<HTMLFormElement>) => {
      event.preventDefault();
      const form = new FormData(event.currentTarget);
      return signInWithPassword(String(form.get("email")), String(form.get("password")), next);
    },
    { inline: true },
  );
  const leave = useAction(() => signInWithProvider(next), { inline: true });
  const error =
    submit.error ??
    leave.error ??
    (query.has("error") && "Signing in did not work. Try again, or ask an admin for an account.");

  return (
    <form method="post" onSubmit={submit.run} className="grid gap-4">
      <h1 className="sr-only">Sign in</h1>
      {setup?.required && (
        <Notice tone="accent">
          There is no account yet. Open the set-up link that Vitrine printed in the terminal.
        </Notice>
      )}
      <Field label="Email">
        <Input name="email" inputMode="email" autoComplete="username" autoCapitalize="none" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
      {error && <Notice tone="danger">{error}</Notice>}
      {/* The providers arrive only once the page's script runs, and without it the form would go nowhere. */}
      <Button type="submit" variant="primary" busy={submit.busy} disabled={!providers} className="mt-1">
        Sign in
      </Button>
      {providers?.oidc && (
        <Button busy={leave.busy} onClick={leave.run}>
          Continue with {providers.oidc.name}
        </Button>
      )}
    </form>
  );
}
