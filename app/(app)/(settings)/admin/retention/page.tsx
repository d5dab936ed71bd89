import { RetentionPage } from "@/components/admin/retention-page";

export default function Page() {
  return <RetentionPage />;
}

export const metadata = { title: "Retention" };
