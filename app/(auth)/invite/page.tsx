import { InvitationForm } from "@/components/auth/invitation-form";

export default function Page() {
  return <InvitationForm />;
}
