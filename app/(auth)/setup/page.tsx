import { SetupForm } from "@/components/shell/setup-form";

export const metadata = { title: "Set up" };

export default function SetupPage() {
  return <SetupForm />;
}
