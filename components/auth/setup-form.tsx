"use client";

import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { FormEvent } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { ErrorState, LoadingState, Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { signInWithPassword } from "@/lib/client/sign-in";
import { useAction } from "@/lib/client/use-action";
import { useApi } from "@/lib/client/use-api";
import { NewPasswordFields, newPasswordIn } from "./new-password-fields";

export function SetupForm() {
  const token = useSearchParams().get("token") ?? "";
  const { data: setup, error, mutate } = useApi("/api/setup", { revalidateOnFocus: false });

  const submit = useAction(
    async (event: FormEvent<HTMLFormElement>) => {
      event.preventDefault();
      const form = new FormData(event.currentTarget);
      const email = String(form.get("email"));
      const password = newPasswordIn(form);
      await api("POST /api/setup", { json: { token, email, password } });
      await signInWithPassword(email, password);
    },
    { inline: true },
  );

  if (error) return <ErrorState error={error} onRetry={mutate} />;
  if (!setup) return <LoadingState />;
  if (!setup.required) {
    return (
      <Notice>
        Vitrine is already set up.{" "}
        <Link href="/login" className="link">
          Sign in
        </Link>
      </Notice>
    );
  }
  if (!token) return <Notice tone="accent">Open the set-up link that Vitrine printed in the terminal.</Notice>;

  return (
    <form onSubmit={submit.run} className="grid gap-4">
      <h1 className="-mt-4 text-center text-muted">Create the first admin account</h1>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <NewPasswordFields />
      {submit.error && <Notice tone="danger">{submit.error}</Notice>}
      <Button type="submit" variant="primary" busy={submit.busy} className="mt-1">
        Create account
      </Button>
    </form>
  );
}
