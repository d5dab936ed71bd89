import { redirect } from "next/navigation";
import { adminLinks } from "@/components/settings/settings-links";

export default function Page() {
  redirect(adminLinks[0]?.href ?? "/");
}
