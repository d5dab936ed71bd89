import { redirect } from "next/navigation";
import { LoginForm } from "@/components/auth/login-form";
import { load } from "@/lib/next/load";

export const metadata = { title: "Sign in" };

export default async function LoginPage() {
  // Back can lead here through a provider's pages, with the person signed in all along.
  if (await load("/api/me", [])) redirect("/");
  return <LoginForm />;
}
