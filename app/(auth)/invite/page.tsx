import { InvitationForm } from "@/components/shell/invitation-form";

export default function Page() {
  return <InvitationForm />;
}
