import { LoginForm } from "@/components/shell/login-form";

export const metadata = { title: "Sign in" };

export default function LoginPage() {
  return <LoginForm />;
}
