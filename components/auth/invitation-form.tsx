"use client";

import Link from "next/link";
import { useSearchParams } from "next/navigation";
import { signIn } from "next-auth/react";
import type { FormEvent } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { ErrorState, LoadingState, Notice } from "@/components/ui/states";
import { api, apiUrl } from "@/lib/client/api";
import { signInWithPassword } from "@/lib/client/sign-in";
import { useAction } from "@/lib/client/use-action";
import { useApi } from "@/lib/client/use-api";
import { usePageTitle } from "@/lib/client/use-page-title";
import { NewPasswordFields, newPasswordIn } from "./new-password-fields";
import { useProviders } from "./use-providers";

export function InvitationForm() {
  const token = useSearchParams().get("token") ?? "";
  const path = apiUrl("/api/invitation", { token });
  const { data: invitation, error } = useApi(path, { revalidateOnFocus: false });
  const providers = useProviders();
  usePageTitle("Invitation");

  const accept = useAction(
    async (event: FormEvent<HTMLFormElement>) => {
      event.preventDefault();
      const password = newPasswordIn(new FormData(event.currentTarget));
      const { email } = await api("POST /api/invitation", { json: { token, password } });
      await signInWithPassword(email, password);
    },
    { inline: true },
  );

  if (error) {
    const toSignIn = (
      <Link href="/login" className="link">
        Sign in
      </Link>
    );
    return <ErrorState error={error} action={toSignIn} />;
  }
  if (!invitation) return <LoadingState />;
  return (
    <form onSubmit={accept.run} className="grid gap-4">
      <h1 className="-mt-4 text-center text-muted">You are invited. Choose a password.</h1>
      <Field label="Email">
        <Input readOnly autoComplete="username" value={invitation.email} />
      </Field>
      <NewPasswordFields />
      {accept.error && <Notice tone="danger">{accept.error}</Notice>}
      <Button type="submit" variant="primary" busy={accept.busy} className="mt-1">
        Create account
      </Button>
      {providers?.oidc && (
        <Button onClick={() => signIn("oidc", { redirectTo: "/" })}>Continue with {providers.oidc.name}</Button>
      )}
    </form>
  );
}
