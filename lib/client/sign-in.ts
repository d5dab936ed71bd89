import { signIn } from "next-auth/react";

/** Where to go after signing in: `next` if it is one of our own pages, else the chat. */
function destinationOf(next: string | null): string {
  const url = URL.parse(next ?? "/", location.origin);
  return url?.origin === location.origin ? url.href : "/";
}

/** Navigates by itself, because next-auth's redirect can name another host than the one in the address bar. */
export async function signInWithPassword(email: string, password: string, next: string | null = null) {
  const result = await signIn("credentials", { email, password, redirect: false });
  if (result.code === "throttled") throw new Error("Too many attempts. Wait a few minutes, then try again.");
  if (result.error === "CredentialsSignin") throw new Error("The email address or the password is wrong.");
  if (result.error) throw new Error("Signing in failed on the server. Try again; the server's log has the cause.");
  // The form leaves the history, so that Back does not return to it.
  location.replace(destinationOf(next));
}

/** The provider's page takes the form's place in the history. */
export async function signInWithProvider(next: string | null) {
  const { url } = await signIn("oidc", { redirectTo: destinationOf(next), redirect: false });
  if (!url) throw new Error("The sign-in service did not answer. Try again, or tell an admin.");
  location.replace(url);
}
