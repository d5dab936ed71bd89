import { SetupForm } from "@/components/auth/setup-form";

export const metadata = { title: "Set up" };

export default function SetupPage() {
  return <SetupForm />;
}
