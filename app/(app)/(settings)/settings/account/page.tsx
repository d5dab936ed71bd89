import { AccountPage } from "@/components/settings/account/account-page";

export default function Page() {
  return <AccountPage />;
}

export const metadata = { title: "Account" };
